// The lobby and the dialogs to start a fight, view another, or move the players to it.
import { sidesOf } from "../../web/static/map.js";
import { Api } from "./api.js";
import { Dialogs, Opener } from "./dialogs.js";
import { Form } from "./forms.js";
import { counted, quoted } from "./helpers.js";
import { Answered, Notice } from "./notices.js";
import { Sender, useAnswer, useSender } from "./sending.js";
import { Chips, html, Labelled, sentence, Tick, useState, useTable } from "./widgets.js";

const DICE_KINDS = { table: "We roll real dice", engine: "The engine rolls" };
const HAVE_OWN_CONTROLS = ["rules", "after", "keep", "rested"];

function Sequel({ keep, setKeep, rested, setRested }) {
  const { picture } = useTable().scene;
  const choices = [...new Set([...sidesOf(picture), ...picture.tokens.map(({ who }) => who)])];
  if (!choices.length) return null;
  return html`
    <${Chips} label="Who comes along" choices=${choices} chosen=${keep} onChange=${setKeep} />
    ${keep.length ? html`
      <${Tick} checked=${rested} onChange=${setRested}>They have rested since<//>
      <p class="quiet">${rested ? "They get back what rest gives." : "They come as hurt as they are."}
        ${" "}The dead stay behind.</p>` : html`
      <label class="tick"><input type="checkbox" required /><span>Nobody comes along</span></label>`}`;
}

// The players' sides go on, win or lose. Where the game does not say whose they are, the victors are likely to.
function likelyToGoOn({ picture: { tokens }, npcs }) {
  const groups = [tokens.filter(({ who }) => !npcs.includes(who)), tokens.filter(({ out }) => !out)];
  return groups.map((some) => sidesOf({ tokens: some })).find((sides) => sides.length === 1) ?? [];
}

// A fight that is only `prepared` is shown to nobody but the referee.
function NewFight({ prepared }) {
  const { scene } = useTable();
  const sender = useSender();
  const games = useAnswer("games");
  const [game, setGame] = useState(scene.fight ? "" : null);
  const [keep, setKeep] = useState(scene.fight ? likelyToGoOn(scene) : []);
  const [rested, setRested] = useState(false);
  const follows = game === "";

  function open(line) {
    const source = follows
      ? [`after=${scene.fight}`, keep.length && `keep=${keep.map(quoted).join()}`, keep.length && rested && "rested"]
      : [`rules=${game}`];
    sender.act(prepared ? "prepare" : "do", { line: [line, ...source].filter(Boolean).join(" ") });
  }

  const choice = (value, title, detail) => html`
    <button type="button" key=${value} aria-label=${title} aria-pressed=${game === value}
      onClick=${() => setGame(value)}>
      <b>${title}</b>${detail && html`<span>${detail}</span>`}
    </button>`;

  return html`<${Answered} answer=${games}>${(all) => {
    const declared = all.find(({ name }) => name === (game || scene.rules))?.form;
    const dice = { names: DICE_KINDS, required: true, value: scene.dice ?? "table" };
    const blanks = declared?.blanks.filter(({ key }) => !HAVE_OWN_CONTROLS.includes(key))
      .map((blank) => (blank.key === "dice" ? { ...blank, ...dice } : blank));
    return html`
      ${scene.fight && html`<p class="quiet">${prepared ? "No player sees it until you bring the table there."
        : "Every player goes there with you."}</p>`}
      <div class="options" role="group" aria-label="The game">
        ${scene.fight && choice("", "Go on from this fight", "The same game and house rules.")}
        ${all.map(({ name, title }) => choice(name, title, scene.fight && "A fresh start."))}
      </div>
      ${declared && html`
        <${Form} form=${{ verb: "fight", blanks }} submit=${prepared ? "Prepare the fight" : "Open the fight"}
          busy=${sender.busy} onSubmit=${open}
          more=${() => follows && html`<div class="blanks"><${Sequel} ...${{ keep, setKeep, rested, setRested }} /></div>`}>
          <${Notice} sender=${sender} form=${declared} />
        <//>`}`;
  }}<//>`;
}

function Bringing({ fight }) {
  const { table } = useTable().scene;
  const sender = useSender();
  const bring = async () => (await sender.set("bring", { fight })) && (Api.lookAt(0), Dialogs.closeAll());
  return html`<${Answered} answer=${useAnswer("fights")}>${(fights) => {
    const [left, { label, "own-links": hasLinks }] = [table.fight, fight].map((n) => fights.find(({ id }) => id === n));
    return html`
      <p>${sentence(`Every player and spectator leaves “${left.label}”, and is shown “${label}”.`)}</p>
      <p class="quiet">They can download what they see of it from then on.</p>
      ${hasLinks && html`<p class="notice waiting">It has been served with links of its own. Those stop working.</p>`}
      <${Notice} sender=${sender} />
      <div class="row">
        <${Sender} class="primary" onClick=${bring}>Bring the table<//>
        <button onClick=${Dialogs.close}>Leave it where it is</button>
      </div>`;
  }}<//>`;
}

const BringButton = ({ fight, ...attributes }) => html`
  <${Opener} class="small" title="Bring the table here?" content=${html`<${Bringing} fight=${fight} />`}
    ...${attributes}>Bring the table here<//>`;

// Says where the table is, for as long as the referee is elsewhere.
function Away() {
  const { fight, table, "open-logs": open } = useTable().scene;
  const there = useAnswer("fights", undefined, table).reply?.find(({ id }) => id === table.fight)?.label ?? table.title;
  const seenBy = open.includes(fight) ? "Players can download this fight's whole log." : "Only you see this fight.";
  return html`
    <div id="away" class="row" role="status">
      <p><b>${seenBy}</b> ${sentence(`The table is at “${there}”.`)}</p>
      <button class="small" onClick=${() => Api.lookAt(0)}>Back to the table</button>
      <${BringButton} fight=${fight} />
    </div>`;
}

const base64Of = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
  reader.onerror = () => reject({ error: "The file cannot be read." });
  reader.readAsDataURL(file);
});

// The server is sent the file's bytes, since only it knows what encodings a spreadsheet may have.
function Bestiary() {
  const sender = useSender();
  const [made, setMade] = useState();
  const take = ({ target }) => sender.run(async () => {
    const [file] = target.files;
    setMade();
    const data = await base64Of(file);
    target.value = ""; // So that the same file can be chosen again once it is mended.
    setMade(await Api.ask("bestiary", { name: file.name, data }));
  });
  return html`
    <p class="quiet">Save a spreadsheet as CSV, with a row for each kind of foe. Head one column Name, and the others
      as the blanks of Add combatant are, or with Weapon and then its own blanks.</p>
    <${Labelled} label="The spreadsheet"><input type="file" accept=".csv,.tsv,.txt" onChange=${take} /><//>
    ${sender.failure?.place && html`<p><b>${sender.failure.place}</b></p>`}
    <${Notice} sender=${sender} />
    ${made && html`
      <p role="status">${`“${made.title}” has ${counted(made.combatants, "combatant")}.`}
        ${" "}To bring some in, use <b>Add combatant</b>, and choose it under <b>From the fight</b>.</p>
      ${made.warnings.map((text) => html`<p class="notice waiting">${text}</p>`)}`}`;
}

function Fights() {
  const { fight, table } = useTable().scene;
  const games = useAnswer("games").reply;
  return html`
    <div class="row">
      <${Opener} class="primary" title="New fight" content=${html`<${NewFight} />`} />
      <${Opener} title="Prepare a fight" content=${html`<${NewFight} prepared />`} />
      <${Opener} title="Import a bestiary" content=${html`<${Bestiary} />`} />
    </div>
    <p class="quiet">You can look at any fight, and play in it. The players see only the one where the table is.</p>
    <${Answered} answer=${useAnswer("fights")}>${(fights) => html`
      <ul class="list fights">${[...fights].reverse().map(({ id, label, rules }) => html`
      <li key=${id}>
        <span>
          <b><bdi>${label}</bdi></b> <span class="quiet">${games?.find(({ name }) => name === rules)?.title}</span>
        </span>
        ${id === fight
          ? html`<span class="badge">you are here</span>`
          : html`<button class="small" aria-label=${`Look at ${label}`} onClick=${() => Api.lookAt(id)}>Look</button>`}
        ${id === table.fight
          ? html`<span class="badge boon">the table is here</span>`
          : html`<${BringButton} fight=${id} aria-label=${`Bring the table to ${label}`} />`}
      </li>`)}</ul>`}<//>`;
}

const FirstSteps = () => html`
  <ol class="steps">
    <li>Bring in each side with <b>Add combatant</b>.</li>
    <li>Weapons and a place go in the same form.</li>
    ${!useTable().away && html`<li>Under <b>Players</b>, let each player scan their own code.</li>`}
    <li>If your table plays differently, say so under <b>House rules</b>.</li>
  </ol>`;

function Lobby() {
  const { referee } = useTable();
  return html`
    <main class="alone stack">
      <h1>${referee ? "A new fight" : "No fight has begun"}</h1>
      <p class="quiet">${referee ? "Which game are you playing?" : "This page will show it when it does."}</p>
      ${referee && html`<${NewFight} />`}
    </main>`;
}

export { NewFight, Away, Fights, FirstSteps, Lobby };
