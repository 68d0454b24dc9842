// Scroll anchoring, and hooks that stop the layout from shifting under a reader or a tap.
// Safari has no scroll anchoring of its own, so this does it for every browser.
import { isTyping } from "./helpers.js";
import { useEffect, useLayoutEffect, useRef, useState } from "./widgets.js";

const DOUBLE_TAP = 500;

function anchorIn(scroller) {
  const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const inFlow = (element) => !element.closest(".dock, .dialog");
  const inSight = (element) => {
    const box = element.getBoundingClientRect();
    return box.height > 0 && box.bottom > top + 80 && box.top < innerHeight;
  };
  const typedIn = isTyping() && scroller.contains(document.activeElement) ? [document.activeElement] : [];
  return [...typedIn, ...scroller.querySelectorAll("[data-anchor]")].find((each) => inFlow(each) && inSight(each));
}

function steadily(change) {
  const scrolled = [document.scrollingElement, ...document.querySelectorAll(".scrolls")]
    .filter((scroller) => scroller.scrollTop > 0);
  const anchors = scrolled.map((scroller) => [scroller, anchorIn(scroller)])
    .filter(([, anchor]) => anchor)
    .map(([scroller, anchor]) => [scroller, anchor, anchor.getBoundingClientRect().top]);
  change();
  for (const [scroller, anchor, top] of anchors) {
    const moved = anchor.isConnected ? anchor.getBoundingClientRect().top - top : 0;
    if (Math.abs(moved) >= 1) scroller.scrollTop += moved;
  }
}

// Lets an element grow but not shrink, so that what is under it does not come and go with its content.
function useRatchet(until) {
  const [element, since] = [useRef(), useRef()];
  useLayoutEffect(() => {
    const { style } = element.current;
    if (since.current !== until) style.minHeight = "";
    since.current = until;
    style.minHeight = `${element.current.offsetHeight}px`;
  });
  return element;
}

// Says whether a value has stood long enough to have been read. Until then, a tap meant the old one.
function useSettled(value, time) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), time);
    return () => clearTimeout(timer);
  }, [value]);
  return settled === value;
}

// When a tap changes what is under the finger, the spot is covered until a second tap would be no double tap.
let tapped;
addEventListener("click", ({ target, clientX: x, clientY: y, detail }) => {
  const control = target.closest("button, [role=button]");
  tapped = detail && control ? { control, x, y, at: performance.now() } : undefined;
}, true);

function coverTappedSpot() {
  const left = tapped && DOUBLE_TAP - (performance.now() - tapped.at);
  if (!(left > 0) || tapped.control.contains(document.elementFromPoint(tapped.x, tapped.y))) return;
  const cover = Object.assign(document.createElement("div"), { className: "cover" });
  Object.assign(cover.style, { left: `${tapped.x}px`, top: `${tapped.y}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), left);
  tapped = undefined;
}

preact.options.debounceRendering = (update) => queueMicrotask(() => (steadily(update), coverTappedSpot()));

export { DOUBLE_TAP, useRatchet, useSettled };
