// What only the referee's page has: the command line, undo and redo, and everyone's links.
"use strict";

var Referee = (() => {
  const { html } = Parts;
  const byId = (id) => document.getElementById(id);

  function commandLine(send) {
    const [line, menu] = [byId("line"), byId("suggestions")];
    const earlier = [];
    let offered = [], recalled = 0, asked = 0;

    function accept({ text, replaces }) {
      const kept = [...line.value].slice(0, [...line.value].length - replaces).join("");
      line.value = kept + text + (text.endsWith("=") ? "" : " ");
      line.focus();
      suggest();
    }

    async function suggest() {
      const turn = ++asked;
      line.classList.toggle("veiled", /^\s*pi(ck?)?\s+\S+\s/i.test(line.value));
      const reply = await Wire.ask("complete", { typed: line.value }).catch(() => []);
      if (turn !== asked) return;
      offered = reply;
      menu.replaceChildren(...offered.map((each) =>
        Forms.button(each.text, () => accept(each), { title: each.note })));
    }

    line.addEventListener("input", suggest);
    line.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step) {
        recalled = Math.max(0, Math.min(earlier.length, recalled + step));
        line.value = earlier[recalled] ?? "";
        suggest();
      } else if (event.key === "Tab" && !event.shiftKey && line.value && offered.length) {
        accept(offered[0]);
      } else return;
      event.preventDefault();
    });
    byId("command").addEventListener("submit", async (event) => {
      event.preventDefault();
      const typed = line.value;
      if (!typed.trim()) return;
      // Emptied at once, so that a second Enter has nothing to send.
      line.value = "";
      const done = await send("do", { line: typed }, { guarded: false });
      // The log's own line is what is recalled, because it holds no pick.
      if (done) recalled = earlier.push(done.entry.line);
      else line.value ||= typed;
      suggest();
    });
    return suggest;
  }

  function invitation({ role, name, combatants, link, code }, renew) {
    const plays = combatants.join(", ");
    return html("details", { class: "seat", name: "seat", "data-seat": name },
      html("summary", {}, name, plays && plays !== name && html("span", { class: "quiet" }, ` ${plays}`)),
      html("img", { src: code, alt: `The QR code of ${name}` }),
      html("p", {}, html("code", {}, link)),
      role !== "referee" && Forms.button("Withdraw this link", () => renew(name)));
  }

  // Sets the page up, and gives what to call on each new scene.
  function start(send, complain) {
    const show = (seats) => Forms.reconcile(byId("seats"), seats, (each) => invitation(each, renew));
    const renew = (seat) => confirm(`Shut out everyone who holds the link of ${seat}?`) &&
      Wire.ask("withdraw", { seat }).then(show, complain);
    const invite = () => byId("invite").open && Wire.ask("seats").then(show, complain);
    const suggest = commandLine(send);
    for (const verb of ["undo", "redo"]) {
      byId(verb).addEventListener("click", () => send("do", { line: verb }));
    }
    byId("invite").addEventListener("toggle", invite);
    byId("desk").hidden = byId("invite").hidden = false;
    return () => (suggest(), invite());
  }

  return { start };
})();
