// A text to paste elsewhere. Plain HTTP has no clipboard API, so its button copies a selection.
import { html, useRef, useState } from "./widgets.js";

function Copyable({ title, text }) {
  const box = useRef();
  const [isCopied, setCopied] = useState(false);
  const copy = () => (box.current.select(), setCopied(document.execCommand("copy")));
  return html`
    <div class="row heading">
      <span><b>${title}</b></span><button class="small" onClick=${copy}>${isCopied ? "Copied" : "Copy"}</button>
    </div>
    <textarea readonly rows="4" ref=${box} aria-label=${title} value=${text} />`;
}

export { Copyable };
