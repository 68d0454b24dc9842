// The downloads dialog, and the log fingerprints that this browser saves to detect a rewritten log.
import { last } from "../../web/static/helpers.js";
import { Api } from "./api.js";
import { Copyable } from "./copyable.js";
import { counted, LINK } from "./helpers.js";
import { Failure, InSight } from "./notices.js";
import { LogOpening } from "./player-links.js";
import { useAnswer } from "./sending.js";
import { Fold, html, Labelled, Select, sentence, Tick, useState, useTable } from "./widgets.js";

const Fingerprints = (() => {
  const MOST = 2000;
  const inMemory = new Map();
  // A few letters tell one link's from another's, and are of no use to whoever finds them.
  const keyOf = (fight) => `sandlog ${LINK.slice(1, 7)} ${fight}`;

  function of(fight) {
    try {
      return inMemory.get(fight) ?? JSON.parse(localStorage.getItem(keyOf(fight))) ?? [];
    } catch {
      return [];
    }
  }

  function keep({ fight, entries, fingerprint }) {
    if (!fight || of(fight).some(([, each]) => each === fingerprint)) return;
    inMemory.set(fight, [...of(fight), [entries, fingerprint]].slice(-MOST));
    try {
      localStorage.setItem(keyOf(fight), JSON.stringify(of(fight)));
    } catch {
      // With storage shut or full, they last as long as the page.
    }
  }

  // Gives the first that a log does not have in its place.
  function missingFrom(log, fight) {
    const hashes = log.split("\n").filter(Boolean).map((line) => JSON.parse(line).hash).filter(Boolean);
    return of(fight).find(([entries, fingerprint]) => !hashes[entries - 1]?.startsWith(fingerprint));
  }

  return { of, keep, missingFrom };
})();

function save({ name, text }) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function Comparison({ missing }) {
  if (!missing) {
    return html`<p class="notice sound" role="status">The download lists every fingerprint that this page saw.</p>`;
  }
  return html`
    <p class="notice" role="alert">
      This is not the log that this page saw: it lacks the fingerprint <code>${missing[1]}</code> at #${missing[0]}.
    </p>`;
}

function Proof({ fight, checked, isOpen }) {
  const seen = Fingerprints.of(fight);
  if (!seen.length) return null;
  const command = `sandlog verify ${checked?.name ?? "FILE"} --fingerprint ${last(seen)[1]}`;
  return html`
    ${checked && html`<${Comparison} missing=${checked.missing} />`}
    <p id="how-to-check">
      ${isOpen ? "To check that the log is the one you saw, download it and run "
        : "If the referee opens the log, you can check that it is the one you saw. Download it then, and run "}
      <code>${command}</code>, which fails if anything up to that fingerprint was changed.
    </p>
    <${Fold} title=${`The ${counted(seen.length, "fingerprint")} that this page saw`}>
      <ol class="fingerprints">${seen.map(([, fingerprint]) => html`<li><code>${fingerprint}</code></li>`)}</ol>
    <//>`;
}

const WRITE_UPS = [
  ["markdown", "Markdown"], ["text", "Plain text"], ["bbcode", "BBCode, for a forum"], ["discord", "Posts for Discord"],
];
const PARTS = [["", "Everything"], ["narration", "Only the story"], ["mechanics", "Only the mechanics"]];

// A `view` is "referee", or "side " and a side's name, which a spectator has none of.
const SPECTATOR = "side ";
const sideOf = (view) => (view.startsWith(SPECTATOR) ? view.slice(SPECTATOR.length) : undefined);

function viewInWords(view) {
  if (view === "referee") return "The referee's view, with every number";
  return sideOf(view) ? `The view of ${sideOf(view)}, with only their numbers`
    : "A spectator's view, with nobody's numbers";
}

function Downloads() {
  const { scene, referee } = useTable();
  const fights = useAnswer("fights").reply ?? [];
  // What is downloaded is apt to be posted, so it gives away no side's numbers unless the referee asks for that.
  const [plan, setPlan] = useState({ fight: String(scene.fight), format: "markdown", only: "", round: "", view: SPECTATOR });
  const [{ working, failure, checked, forced, posts }, setState] = useState({});
  const update = (changes) => (setPlan({ ...plan, ...changes }), setState({}));
  const select = (label, key, options, others) => html`
    <${Labelled} label=${label} wide=${key === "view" || key === "fight"}>
      <${Select} value=${plan[key]} options=${options} disabled=${working}
        onChange=${(value) => update({ [key]: value, ...others })} />
    <//>`;
  const fight = Number(plan.fight);
  const contents = useAnswer(`contents?fight=${fight}`, undefined, scene.when);
  const { rounds = [], sides = [] } = (contents.fresh && contents.reply) || {};
  // Dice that open a round may be rolled while the clock still has the last one's number.
  const numbered = rounds.filter(([, n], at) => n !== null && n !== rounds[at - 1]?.[1])
    .map(([title, n]) => [String(n), title]);

  async function fetchFile(route, query = {}) {
    const given = Object.entries({ fight, ...query }).filter(([key, value]) => value || (key === "side" && value === ""));
    setState({ working: true });
    try {
      const file = await Api.download(`${route}?${new URLSearchParams(given)}`);
      const isLog = route === "export" && !query.format;
      setState({
        checked: isLog && { name: file.name, missing: Fingerprints.missingFrom(file.text, fight) },
        posts: query.format === "discord" ? file.text.trimEnd().split("\n--- cut ---\n") : [],
      });
      const isSecret = referee && route !== "export" && query.side === undefined;
      save(isSecret ? { ...file, name: file.name.replace(".", "-referee.") } : file);
    } catch (thrown) {
      const mayForce = referee && route !== "export" && thrown.forged;
      setState({ failure: thrown, forced: mayForce && (() => fetchFile(route, { ...query, force: true })) });
    }
  }

  const button = (title, detail, ...request) => html`
    <button aria-label=${title} aria-description=${detail} disabled=${working}
      onClick=${() => fetchFile(...request)}><b>${title}</b><span>${sentence(detail)}</span></button>`;
  const isOpen = referee || scene["open-logs"].includes(fight);
  const isTheTables = referee && [scene.table.fight, ...scene.table.earlier].includes(fight);
  const [side, whose] = referee ? [sideOf(plan.view), viewInWords(plan.view)] : [undefined, "As you saw it"];
  const views = [...new Set([SPECTATOR, ...sides.map((each) => SPECTATOR + each), plan.view, "referee"])];
  const { format, only, round, series } = plan;
  return html`
    <div class="blanks">
      ${fights.length > 1 && select("Fight", "fight",
        fights.map(({ id, label }) => [String(id), label]), { round: "", view: SPECTATOR })}
      ${select("Write-up as", "format", WRITE_UPS)}
      ${select("With", "only", PARTS)}
      ${!series && select("Write-up of", "round", [["", "The whole fight"], ...numbered])}
      ${referee && fights.length > 1 && html`
        <${Tick} checked=${series} onChange=${(on) => update({ series: on, round: "" })}>And the fights before it<//>`}
      ${referee && select("Whose view", "view", views.map((view) => [view, viewInWords(view)]))}
    </div>
    <div class="options">
      ${button("Write-up", `The fight in words. ${whose}.`, "report", { format, only, round, series, side })}
      ${button("Replay", `One page that steps through the fight. ${whose}.`, "replay", { side })}
      ${isOpen && !referee && button("Whole replay", "With every foe's numbers.", "replay", { whole: true })}
      ${isOpen && button("Log", "Every entry with its hash, to verify or import. It has every number.", "export")}
      ${referee && button("Replay with chances", `Who was winning, when. Slow. ${viewInWords("referee")}.`,
        "replay", { chances: true })}
      ${referee && button("Script", "The lines, to edit and run again. It has every number.", "export", { format: "fight" })}
    </div>
    ${posts?.length > 0 && html`<${InSight} class="stack">${posts.map((text, n) => html`
      <${Copyable} title=${`Post ${n + 1} of ${posts.length}`} text=${text} />`)}<//>`}
    ${!isOpen && html`<p class="quiet">
      The log holds every foe's numbers, so it is shut until the referee opens it.
    </p>`}
    ${isTheTables && html`<${LogOpening} fight=${fight} />`}
    ${working && html`<p class="quiet" role="status">Making it…</p>`}
    ${failure && html`<${Failure} failure=${failure} />`}
    ${forced && html`<button onClick=${forced}>Download it all the same, marked as unsound</button>`}
    <${Proof} ...${{ fight, checked, isOpen }} />`;
}

export { Fingerprints, Downloads };
