// Scrolls this page alone. In an iframe, `scrollIntoView` and a plain `focus` scroll the host too.
import { clamp } from "./helpers.js";

// `block` is "start", "center" or "nearest", as for `scrollIntoView`.
function bringIntoView(node, block) {
  const dialog = node.closest("dialog");
  const box = dialog ?? document.documentElement;
  const { top, bottom } = dialog?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  const pixels = (element, property) => parseFloat(getComputedStyle(element)[property]) || 0;
  const place = node.getBoundingClientRect();
  const start = place.top - pixels(node, "scrollMarginTop") - top - pixels(box, "scrollPaddingTop");
  const end = place.bottom - bottom + pixels(box, "scrollPaddingBottom");
  const nearest = clamp(0, Math.min(start, end), Math.max(start, end));
  (dialog ?? window).scrollBy(0, { start, center: (start + end) / 2, nearest }[block]);
}

// A dialog would scroll to the button that it focuses, but it can focus none while it is hidden.
function openDialog(dialog) {
  dialog.hidden = true;
  dialog.showModal();
  dialog.hidden = false;
  dialog.querySelector("button").focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

export { bringIntoView, openDialog };
