// Runs first and alone, in ES5, so that a browser which cannot parse the rest can still say why.
// aspect-ratio came with Safari 15, Chrome 88 and Firefox 89, the oldest that the pages are written for.
(function () {
  "use strict";
  if (window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1")) return;
  window.tooOld = true;
  var notice = document.getElementById("too-old");
  if (notice) notice.removeAttribute("hidden");
})();
