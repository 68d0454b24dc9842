// What is wrong with a field as the browser has drawn it. It uses none of the page's own code.
(field) => {
  const faults = [];
  const all = (selector, within = field) => [...within.querySelectorAll(selector)];
  const map = field.querySelector(".map svg");
  const frame = map.getBoundingClientRect();
  // A line's box takes in the room for accents, and so touches that of the next line.
  const boxOf = (node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return { left, right, top: top + 1, bottom: bottom - 1, node };
  };
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const called = ({ node }) => node.textContent || node.closest(".token").dataset.who;

  const solid = all("text:not(.mark), .chip rect, .token .body", map).filter((node) => !node.matches(".chip text")).map(boxOf);
  solid.forEach((box, n) => {
    const inside = box.left >= frame.left - 1 && box.right <= frame.right + 1 && box.bottom <= frame.bottom + 1;
    if (!inside) faults.push(`${called(box)} is off the map`);
    for (const other of solid.slice(n + 1)) {
      if (overlap(box, other)) faults.push(`${called(box)} overlaps ${called(other)}`);
    }
  });

  for (const path of all(".link path:not(.head)")) {
    const { from, to } = path.parentNode.dataset;
    const crossed = new Set();
    for (let along = 0; along <= path.getTotalLength(); along += 2) {
      const { x, y } = path.getPointAtLength(along).matrixTransform(path.getScreenCTM());
      const point = { left: x, right: x, top: y, bottom: y };
      const isEnd = ({ node }) => node.matches(".body") && [from, to].includes(node.closest(".token").dataset.who);
      for (const box of solid) if (overlap(point, box) && !isEnd(box)) crossed.add(called(box));
    }
    if (crossed.size) faults.push(`the link from ${from} to ${to} crosses ${[...crossed]}`);
  }

  const tokens = all(".token");
  const textOf = (selector) => (token) => all(selector, token).map((node) => node.textContent).join("");
  const [marks, labels] = [".mark", ".label"].map((selector) => tokens.map(textOf(selector)));
  if (new Set(marks.map((mark) => mark.toLowerCase())).size < tokens.length) faults.push(`marks repeat: ${marks}`);
  if (marks.some((mark) => !mark || [...mark].length > 3)) faults.push(`a mark is the wrong length: ${marks}`);
  if (new Set(labels).size < tokens.length) faults.push(`labels repeat: ${labels}`);

  for (const node of all(".roster .who, .roster .badge, .track span, .track i")) {
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/[^\s-]+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) faults.push(`${word} is broken`);
      }
    }
  }

  if (frame.width / map.viewBox.baseVal.width < 0.99) faults.push("the map is shrunk");
  for (const node of [document.documentElement, field, ...all(".map, .track, .roster")]) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`${node.className || node.tagName} scrolls sideways`);
  }
  return faults;
}
