// The visible elements that have a role, or match a selector, and whose name begins with some words.
// Those with just that name come first. Buttons and blanks behind a dialog do not count.
(what, words) => {
  const ROLES = {
    blank: "input, select, textarea",
    button: "button, summary, [role=button]",
    dialog: "dialog, [role=dialog]",
    link: "a[href]",
  };
  const visible = (root, selector) => [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const front = (["blank", "button", "link"].includes(what) && visible(document, ROLES.dialog).pop()) || document;
  const nameOf = (element) =>
    (element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).innerText ?? element.textContent).trim();
  const found = visible(front, ROLES[what] ?? what);
  if (!words) return found;
  const begins = found.filter((each) => nameOf(each).startsWith(words));
  const exact = begins.filter((each) => nameOf(each).split("\n")[0] === words);
  return exact.length ? exact : begins;
}
