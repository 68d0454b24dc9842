// The dialog that tries an action at an earlier moment, and says whether the rules would have allowed it.
import { drawWhy } from "../../web/static/why.js";
import { Form, helpOf } from "./forms.js";
import { inWords } from "./helpers.js";
import { Answered, InSight } from "./notices.js";
import { useAnswer } from "./sending.js";
import { Drawn, html, Labelled, Select, useState } from "./widgets.js";

const isAction = (form) => form["for-players"] && !["roll", "choose", "pick", "open"].includes(form.verb);

const Legality = ({ line, after }) => html`
  <${Answered} answer=${useAnswer(`why/${encodeURIComponent(line)}?after=${after}`)}>${(why) => html`
    <${InSight} role="status"><${Drawn} draw=${(element) => drawWhy(element, why)} from=${[why]} /><//>`}
  <//>`;

// `seq` is the `action`'s own entry, or one of its answers.
function CouldThey({ action: { parent, seq: first }, seq }) {
  const [after, setAfter] = useState(String(parent ?? seq));
  const [verb, setVerb] = useState();
  const [asked, setAsked] = useState();
  const moments = [parent && [String(parent), `Instead of #${first}`], [String(seq), `Just after #${seq}`]];
  const verdict = (line) => line === asked && html`<${Legality} key=${after} ...${{ line, after }} />`;
  return html`
    <p class="quiet">The rules judge an action as the fight stood then. Nothing is rolled or stored.</p>
    <${Labelled} label="When"><${Select} value=${after} onChange=${setAfter} options=${moments.filter(Boolean)} /><//>
    <${Answered} answer=${useAnswer(`forms?after=${after}`)}>${(forms) => (verb ? html`
      <div><button class="small" onClick=${() => setVerb()}>Another action</button></div>
      <${Form} form=${forms.find((form) => form.verb === verb)} submit=${`Could they ${verb}?`}
        onSubmit=${setAsked} extra=${verdict} />` : html`
      <div class="options">${forms.filter(isAction).map((form) => html`
        <button key=${form.verb} aria-label=${inWords(form.verb)} onClick=${() => setVerb(form.verb)}>
          <b>${inWords(form.verb)}</b><span>${helpOf(form)}</span>
        </button>`)}
      </div>`)}
    <//>`;
}

export { CouldThey };
