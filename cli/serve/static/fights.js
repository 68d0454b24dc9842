// Opening a fight, and going to another. Every link follows.

const DICE_KINDS = { table: "We roll real dice", engine: "The engine rolls" };
const HAVE_OWN_CONTROLS = ["rules", "after", "keep", "rested"];

function Sequel({ keep, setKeep, rested, setRested }) {
  const { picture } = useTable().scene;
  const sides = sidesOf(picture);
  return html`
    <${Chips} label="Who comes along" chosen=${keep} onChange=${setKeep}
      choices=${[...new Set([...sides, ...picture.tokens.map(({ who }) => who)])]} />
    <${Tick} checked=${rested} onChange=${setRested}>They have rested since<//>`;
}

// It is likely to be them who go on.
function victorsIn({ tokens }) {
  const standing = sidesOf({ tokens: tokens.filter(({ out }) => !out) });
  return standing.length === 1 ? standing : [];
}

function NewFight() {
  const { scene } = useTable();
  const sender = useSender();
  const games = useAnswer("games");
  const [game, setGame] = useState(scene.fight ? "" : null);
  const [keep, setKeep] = useState(scene.fight ? victorsIn(scene.picture) : []);
  const [rested, setRested] = useState(false);
  const follows = game === "";

  function open(line) {
    const source = follows
      ? [`after=${scene.fight}`, keep.length && `keep=${keep.map(quoted).join()}`, rested && "rested"]
      : [`rules=${game}`];
    sender.play([line, ...source].filter(Boolean).join(" "));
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
      <div class="options" role="group" aria-label="The game">
        ${scene.fight && choice("", "Go on from this fight", "The same game and house rules.")}
        ${all.map(({ name, title }) => choice(name, title, scene.fight && "A fresh start."))}
      </div>
      ${declared && html`
        <${Form} form=${{ verb: "fight", blanks }} submit="Open the fight" busy=${sender.busy} onSubmit=${open}>
          ${follows && html`<div class="blanks"><${Sequel} ...${{ keep, setKeep, rested, setRested }} /></div>`}
          <${Notice} sender=${sender} form=${declared} />
        <//>`}`;
  }}<//>`;
}

function Fights() {
  const { scene } = useTable();
  const games = useAnswer("games").reply;
  const sender = useSender();
  return html`
    <${Opener} class="primary" title="New fight" content=${html`<${NewFight} />`} />
    <p class="quiet">Every link and open page goes along with you, so the players see the fight that you go to.</p>
    <${Notice} sender=${sender} />
    <${Answered} answer=${useAnswer("fights")}>${(fights) => html`
      <ul class="list">${[...fights].reverse().map(({ id, title, rules }) => html`
      <li key=${id}>
        <span>
          <b><bdi>${title}</bdi></b> <span class="quiet">${games?.find(({ name }) => name === rules)?.title}</span>
        </span>
        ${id === scene.fight
          ? html`<span class="badge boon">being played</span>`
          : html`<${Sender} class="small" aria-label=${`Go to ${title}`}
            onClick=${() => sender.set("use", { fight: id })}>Go there<//>`}
      </li>`)}</ul>`}<//>`;
}

const FirstSteps = () => html`
  <ol class="steps">
    <li>Bring in each side with <b>Add combatant</b>.</li>
    <li>Tap a combatant, and give them weapons under <b>Sheet and gear</b>.</li>
    <li>Under <b>Players</b>, let each player scan their own code.</li>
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
