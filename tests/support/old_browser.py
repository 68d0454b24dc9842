"""Init scripts for Playwright that make Chromium pass for an older browser.

They take away APIs, and cannot take away syntax or CSS: `tests/cli/web/test_old_browsers.py` scans
for those. Playwright's locators run in a world of their own, which keeps everything.
"""

AS_SAFARI_15 = r"""(() => {
  const remove = (owner, names) => names.split(" ").forEach((name) => owner && delete owner[name]);
  const lists = "at findLast findLastIndex toSorted toReversed toSpliced with";
  remove(Array.prototype, lists);
  remove(Object.getPrototypeOf(Int8Array.prototype), lists);
  remove(Array, "fromAsync");
  remove(String.prototype, "at isWellFormed toWellFormed");
  remove(Object, "hasOwn groupBy");
  remove(Map, "groupBy");
  remove(Set.prototype, "union intersection difference symmetricDifference");
  remove(Set.prototype, "isSubsetOf isSupersetOf isDisjointFrom");
  remove(window.Iterator?.prototype, "map filter take drop flatMap reduce toArray");
  remove(window.Iterator?.prototype, "forEach some every find");
  remove(Promise, "withResolvers try");
  remove(RegExp, "escape");
  remove(URL, "canParse parse");
  remove(URLSearchParams.prototype, "size");
  remove(AbortSignal, "timeout any");
  remove(AbortSignal.prototype, "reason throwIfAborted");
  remove(Crypto.prototype, "randomUUID");
  remove(Navigator.prototype, "locks wakeLock vibrate userActivation");
  remove(Document.prototype, "startViewTransition adoptedStyleSheets");
  remove(Element.prototype, "checkVisibility");
  remove(HTMLElement.prototype, "inert popover showPopover hidePopover togglePopover");
  remove(HTMLFormElement.prototype, "requestSubmit");
  remove(HTMLInputElement.prototype, "showPicker");
  remove(SubmitEvent.prototype, "submitter");
  remove(HTMLDialogElement.prototype, "show showModal close requestClose open returnValue");
  remove(window, "HTMLDialogElement structuredClone reportError requestIdleCallback");
  remove(window, "BroadcastChannel OffscreenCanvas CompressionStream DecompressionStream");

  // Safari has these, but Firefox 89 has not.
  const aria = Object.keys(Element.prototype).filter((name) => /^(aria[A-Z]|role$)/.test(name));
  remove(Element.prototype, aria.join(" "));

  const checked = (make) => (target, given) => {
    if (/\(\?<[=!]/.test(given[0])) throw new SyntaxError("Invalid regular expression: lookbehind");
    return make(target, given);
  };
  window.RegExp = new Proxy(RegExp, {
    construct: checked(Reflect.construct),
    apply: (target, _, given) => checked(Reflect.construct)(target, given),
  });
})();"""

AS_SAFARI_14 = AS_SAFARI_15 + "CSS.supports = () => false;"
