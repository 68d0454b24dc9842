// Reads and writes the end of the page's address, which is an entry's number or its label.

function nameIn(hash) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

// As in the notation, letter case, the way accents are composed and the shape of apostrophes do not count.
const folded = (name) => name.replace(/[’‘ʼ]/g, "'").toUpperCase().toLowerCase().normalize();

// `labels` are pairs of a label and its entry. An entry that was played again leads to its copy.
function frameNamed(name, frames, labels) {
  const labelled = labels.find(([label]) => label === name) ?? labels.find(([label]) => folded(label) === folded(name));
  const frame = frames[(/^\d+$/.test(name) ? name : labelled?.[1]) - 1];
  return frames[frame?.amended?.copy - 1] ?? frame;
}

// In a `srcdoc` iframe, a bare "#47" would be taken for a part of the host's address.
const addressOf = (seq) => `${location.href.split("#")[0]}#${seq}`;

export { nameIn, frameNamed, addressOf };
