// Keeps the log's rows: those of each scene, and pages from the server for what is earlier or filtered.
import { last } from "../../web/static/helpers.js";
import { Api } from "./api.js";
import { useLayoutEffect, useRef, useState, useTable } from "./widgets.js";

const [PAGE, MOST_ADDED] = [30, 60];
const UNFILTERED = { who: "", round: "", folded: true };
const has = ({ events }, ...tags) => events.some(({ type }) => tags.includes(type));

// Goes back a page at a time, until the lines are enough.
async function fetchLines(filter, before, isEnough, later = []) {
  const page = await Api.ask(`log?${new URLSearchParams({ ...filter, before })}`);
  const [lines, hasMore] = [[...page, ...later], page.length === PAGE && page[0].seq > 1];
  return hasMore && !isEnough(lines) ? fetchLines(filter, page[0].seq, isEnough, lines) : { lines, hasMore, filter };
}

// Only the server knows whether a scene's line passes a filter, or is to be folded.
function withRecent({ lines, filter }, recent) {
  const known = new Set(lines.map(({ seq }) => seq));
  const belongs = ({ seq, fate }) =>
    (known.has(seq) ? !(filter.folded && fate === "played-again") : !(fate || filter.who || filter.round));
  return [...lines.filter(({ seq }) => seq < recent[0].seq), ...recent.filter(belongs)];
}

function useLines(filter) {
  const recent = useTable().scene.log;
  const [first, newest] = [recent[0].seq, last(recent).seq];
  const kept = useRef({ lines: [], hasMore: first > 1, filter, seen: first - 1, outdatedAt: 0 }).current;
  const [{ failure, tries = 0 }, setState] = useState({});
  // An undo or a retraction changes old entries, and a page that was away may have missed some.
  const changesOthers = (line) => line.seq > kept.seen && (line.fate || has(line, "core.head-moved", "core.retracted"));
  if (filter.who || filter.round || kept.seen < first - 1 || recent.some(changesOthers)) kept.outdatedAt = newest;
  Object.assign(kept, { lines: withRecent(kept, recent), seen: newest });

  useLayoutEffect(() => {
    if (!kept.outdatedAt && filter === kept.filter) return;
    const shown = filter === kept.filter ? kept.lines : [];
    const isEnough = (lines) => !shown.length || lines.length > shown.length + MOST_ADDED ||
      lines.some(({ seq, was }) => (was ?? seq) <= shown[0].seq);
    let isWanted = true;
    fetchLines(filter, newest + 1, isEnough).then(
      (found) => isWanted && (Object.assign(kept, found), setState({ tries })),
      (thrown) => isWanted && setState({ failure: thrown, tries }));
    return () => (isWanted = false);
  }, [filter, kept.outdatedAt, tries]);

  async function fetchEarlier() {
    const { lines, hasMore } = await fetchLines(filter, kept.lines[0]?.seq ?? first, () => true);
    if (filter !== kept.filter) return;
    Object.assign(kept, { hasMore, lines: [...lines, ...kept.lines.filter(({ seq }) => seq > (last(lines)?.seq ?? 0))] });
  }

  return { ...kept, failure, fetchEarlier, again: () => setState({ tries: tries + 1 }) };
}

export { has, UNFILTERED, useLines };
