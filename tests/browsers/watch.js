// What has gone wrong on a page since the last call, and whatever is too wide now.
// WebKit's driver gives no console and runs no script before the page's own, so the first call starts to listen.
() => {
  if (!document.faults) {
    document.faults = [];
    const note = (text) => document.faults.push(text);
    addEventListener("error", ({ message }) => note(`Script error: ${message}`));
    addEventListener("unhandledrejection", ({ reason }) => note(`Rejected: ${reason?.message ?? JSON.stringify(reason)}`));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(`Breach of ${violatedDirective}`));
  }
  const refused = [...document.querySelectorAll("style")].filter(({ sheet }) => !sheet);
  const panes = "html, dialog, [role=dialog], [role=dialog] > *, #stage, .scrolls, .dock";
  const wide = [...document.querySelectorAll(panes)].filter((pane) => pane.scrollWidth > pane.clientWidth + 1);
  return [
    ...document.faults.splice(0),
    ...refused.map(() => "A style sheet was refused"),
    ...wide.map((pane) => `${pane.id || pane.className || pane.localName} overflows sideways`),
  ];
}
