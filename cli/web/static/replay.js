// The replay page's entry point: shows the current frame, and handles clicks, keys and playback.
import { addressOf, frameNamed, nameIn } from "./address.js";
import { drawChart } from "./chart.js";
import { openTracing } from "./combatant-history.js";
import { mendDialog } from "./dialog-polyfill.js";
import { html, isolated } from "./dom.js";
import { last, lastThat } from "./helpers.js";
import { bringIntoView, openDialog } from "./scrolling.js";
import { drawStage, reserveCaption } from "./stage.js";
import { drawWhy } from "./why.js";
import { openStory } from "./writeup.js";

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

function startReplay() {
  const byId = (id) => document.getElementById(id);
  const [PLAY, PAUSE] = ["M7 4v16l13-8z", "M6 5h4v14H6zM14 5h4v14h-4z"];

  // The reverse of packing.py: a value's parts are earlier in the pool, and the last is the whole.
  function unpacked(pool) {
    const values = [];
    for (const packed of pool) {
      if (Array.isArray(packed)) {
        values.push(packed.map((place) => values[place]));
      } else if (packed !== null && typeof packed === "object") {
        const [[keys, places]] = Object.entries(packed);
        values.push(Object.fromEntries(values[keys].map((key, n) => [key, values[places[n]]])));
      } else {
        values.push(packed);
      }
    }
    return last(values);
  }

  const { start, frames, labels, chart, chances } = unpacked(JSON.parse(byId("reel").textContent));
  // An entry that is hidden from the page's viewer has a null for its frame.
  // What was played before an amendment has an older number than the copies around it.
  const place = ({ seq, amended }) => (amended?.after ? amended.after + 0.5 : seq);
  const order = frames.filter(Boolean).sort((a, b) => place(a) - place(b));
  for (const [rank, frame] of order.entries()) frame.rank = rank;
  const played = order.filter((frame) => !frame.aside && !frame.amended?.gone);
  const live = played.filter((frame) => !frame.undone);
  const sides = chart.sides.map(([side]) => side);
  const [stage, scrub, undone, dialog, notFound] = ["stage", "scrub", "undone", "why", "not-found"].map(byId);
  mendDialog(dialog);
  const story = openStory(document.querySelector("main"), frames, order, sides);
  const tracing = openTracing(frames);
  const charted = live.filter(({ seq }) => seq >= start);
  const cursors = Object.entries(chances ? { chart, chances } : { chart })
    .map(([id, data]) => drawChart(byId(id), data, charted, go));

  let steps = live;
  let current = frames[start - 1];
  let playing = null;
  let addressing = null;

  function show(frame) {
    current = frame;
    drawStage(stage, frame, story, sides, (who) => explainFigures(current, who));
    for (const moveCursor of cursors) moveCursor(frame);
    story.mark(frame);
    scrub.value = steps.filter((step) => step.rank <= frame.rank).length - 1;
    scrub.setAttribute("aria-valuetext", `Entry ${frame.seq}, ${frame.when}`);
    byId("position").textContent = `#${frame.seq}`;
  }

  const besideStory = () => getComputedStyle(stage).position === "sticky";

  function visit(frame) {
    notFound.replaceChildren();
    show(frame);
    // On a narrow screen, whoever is watching the field is not carried off to the text.
    if (besideStory() || stage.getBoundingClientRect().bottom < innerHeight / 3) story.reveal(frame);
    // Browsers limit how often the address may change, and a held key would pass that limit.
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", addressOf(frame.seq)), 150);
  }

  function go(frame) {
    pause();
    if (frame) visit(frame);
  }

  const next = () => steps.find((step) => step.rank > current.rank);
  const previous = () => lastThat(steps, (step) => step.rank < current.rank);

  function setPlaying(timer) {
    clearTimeout(playing);
    playing = timer;
    for (const name of ["aria-label", "title"]) byId("play").setAttribute(name, timer ? "Pause" : "Play");
    byId("play").querySelector("path").setAttribute("d", timer ? PAUSE : PLAY);
  }

  function pause() {
    setPlaying(null);
  }

  function play() {
    visit(next() ?? frames[start - 1]);
    const readingTime = Math.min(5000, 600 + 22 * current.text.join(" ").length);
    setPlaying(next() ? setTimeout(play, readingTime) : null);
  }

  function setUndone(shown) {
    undone.checked = shown;
    document.body.classList.toggle("with-undone", shown);
    steps = shown ? played : live;
    scrub.max = steps.length - 1;
    byId("marks").replaceChildren(...steps.flatMap((step, index) => {
      const turns = index > 0 && step.chapter !== steps[index - 1].chapter;
      const kind = (step.undone && "undone") || (step.ruling && "ruling")
        || (step.amended?.remarks.length && "amendment") || (turns && "turn");
      if (!kind) return [];
      const mark = html("span", { class: kind });
      mark.style.left = `${(100 * index) / Math.max(1, steps.length - 1)}%`;
      return mark;
    }));
  }

  function toggleUndone(shown) {
    setUndone(shown);
    go(current.undone && !shown ? previous() : current);
  }

  function jumpTo(frame, notice = "") {
    dialog.close();
    if (frame.undone) setUndone(true);
    go(frame);
    notFound.replaceChildren(...isolated(notice));
    stage.scrollTop = 0;
    if (besideStory()) story.reveal(frame, "center");
    else bringIntoView(stage, "start");
  }

  function follow(hash) {
    const name = nameIn(hash);
    if (!name) return;
    const frame = frameNamed(name, frames, labels);
    // Left in the address, the name of an element would have the browser scroll to it, host and all.
    history.replaceState(null, "", addressOf((frame ?? current).seq));
    if (frame) jumpTo(frame);
    else if (byId(name)?.closest("main")) bringIntoView(byId(name), "start");
    else jumpTo(current, `This page has no entry #${name}, so it shows #${current.seq}.`);
  }

  function followLink(link, event) {
    if (isModified(event)) return;
    event.preventDefault();
    const hash = link.getAttribute("href");
    if (hash !== location.hash) history.pushState(null, "", addressOf(hash.slice(1)));
    follow(hash);
  }

  function explain(title, explanation) {
    pause();
    byId("why-title").replaceChildren(...isolated(title));
    drawWhy(byId("reasons"), explanation);
    openDialog(dialog);
  }

  // A number may come from an entry that is no step of its action, as a pool that `next` gathers does.
  function withReason(why, seq, reason) {
    const other = frames[seq - 1].why;
    const step = other.steps.find((each) => each.seq === seq);
    if (!step) return why;
    const reasons = step.reasons.slice(reason, reason + 1);
    const ids = reasons.flatMap(({ sums }) => sums.flatMap(({ terms }) => terms.map(({ rule }) => rule)));
    const rules = other.rules.filter(({ id }) => ids.includes(id) && !why.rules.some((rule) => rule.id === id));
    return {
      ...why,
      steps: [...why.steps, { ...step, reasons }].sort((a, b) => a.seq - b.seq),
      sources: why.sources.filter((source) => source.seq !== seq),
      rules: [...why.rules, ...rules],
    };
  }

  // The arguments are those of a `Link` in links.py.
  function explainEntry(action, seq = action, reason, sum, ...terms) {
    const { why } = frames[action - 1];
    const isStep = reason === undefined || why.steps.some((step) => step.seq === seq);
    explain(`Why #${seq}?`, isStep ? why : withReason(why, seq, reason));
    const step = dialog.querySelector(`[data-seq="${seq}"]`);
    const sentence = step?.querySelectorAll(".sentence")[isStep ? reason : 0];
    const rows = sum === undefined ? [sentence] : sentence.nextElementSibling.tBodies[sum].rows;
    const asked = (terms.length ? terms.map((term) => rows[term + 1]) : [rows[0]]).filter(Boolean);
    for (const row of asked) row.classList.add("asked");
    // The rest of the sum, and the sentence that says whose it is, stay in sight if there is room.
    for (const each of [asked[0]?.closest("tbody"), sentence ?? step, asked[0]]) {
      if (each) bringIntoView(each, "nearest");
    }
  }

  function explainFigures(frame, who, topics) {
    const { name } = tracing.tokenOf(frame, who);
    const title = topics?.length === 1 ? `${name}: ${topics[0]}` : name;
    explain(`${title}, up to #${frame.seq}`, tracing.trace(frame, who, topics));
    const latest = dialog.querySelector("section:last-of-type");
    if (latest) bringIntoView(latest, "start");
  }

  function explainNumber(number) {
    const link = JSON.parse(number.dataset.link);
    if (typeof link[0] === "number") return explainEntry(...link);
    const [who, topic] = link;
    explainFigures(frames[number.closest("[data-end]")?.dataset.end - 1] ?? last(live), who, topic ? [topic] : undefined);
    if (topic) last(dialog.querySelectorAll(".change"))?.classList.add("asked");
  }

  const clicks = {
    "#first": () => go(steps[0]),
    "#back": () => go(previous()),
    "#play": () => (playing ? pause() : play()),
    "#forward": () => go(next()),
    "#last": () => go(last(steps)),
    "#explain": () => explainEntry(current.seq),
    "[data-topic]": (button) =>
      explainFigures(current, button.closest("[data-who]").dataset.who, [button.dataset.topic]),
    ".roster [data-who]": (member) => explainFigures(current, member.dataset.who),
    "data": explainNumber,
    "a[href^='#']": followLink,
    "[data-about]": (line) => go(frames[last(line.dataset.about.split(" ")) - 1]),
    "main [data-seq]": (line) => go(frames[last((line.dataset.entries ?? line.dataset.seq).split(" ")) - 1]),
    "[data-of]": (sentence) => go(frames[last(sentence.dataset.of.split(" ")) - 1]),
  };
  const keys = new Map([
    ["Home", clicks["#first"]],
    ["ArrowLeft", clicks["#back"]],
    [" ", clicks["#play"]],
    ["ArrowRight", clicks["#forward"]],
    ["End", clicks["#last"]],
    ["w", clicks["#explain"]],
    ["u", () => toggleUndone(!undone.checked)],
  ]);

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target === dialog) return dialog.close();
    const selector = Object.keys(clicks).find((each) => target.closest(each));
    const selecting = !getSelection().isCollapsed && target.closest("main") && !target.closest("a, data");
    if (selector && !selecting) clicks[selector](target.closest(selector), event);
  });
  document.addEventListener("keydown", (event) => {
    const taken = event.key === " " && event.target.matches("button, [role=button], [type=checkbox]");
    if (dialog.open || taken || isModified(event) || !keys.has(event.key)) return;
    event.preventDefault();
    keys.get(event.key)();
  });
  scrub.addEventListener("input", () => go(steps[scrub.value]));
  undone.addEventListener("change", () => toggleUndone(undone.checked));
  // By the time that this is heard, the timer in `visit` may have put another entry in the address.
  addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash));

  // The map is laid out for its width. A phone also resizes, in height alone, whenever it scrolls.
  let drawnFor = innerWidth;
  function fitWidth() {
    // A redraw behind the dialog would remove the token that the focus goes back to.
    if (dialog.open || innerWidth === drawnFor) return;
    drawnFor = innerWidth;
    show(current);
  }
  addEventListener("resize", fitWidth);
  dialog.addEventListener("close", fitWidth);

  document.body.classList.add("running");
  reserveCaption(stage, played.filter(({ seq }) => seq > start));
  setUndone(false);
  show(current);
  follow(location.hash);
}

if (!window.tooOld) startReplay();
