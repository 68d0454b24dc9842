// A minimal <dialog> polyfill, for Safari before 15.4 and Firefox before 98.

function mendDialog(dialog) {
  if (dialog.showModal) return;
  const closer = dialog.querySelector("form button");
  let opener = null;

  dialog.classList.add("mended");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.showModal = () => {
    opener = document.activeElement;
    dialog.setAttribute("open", "");
    closer.focus({ preventScroll: true });
  };
  dialog.close = () => {
    if (!dialog.open) return;
    dialog.removeAttribute("open");
    opener?.focus({ preventScroll: true });
    dialog.dispatchEvent(new Event("close"));
  };

  // Left to itself, the button would submit its form and load the page again.
  document.addEventListener("click", (event) => {
    if (!dialog.open || (dialog.contains(event.target) && event.target !== closer)) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.close();
  }, { capture: true });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
}

export { mendDialog };
