// Finds room on a plan for tokens that stand too near to be drawn where they are.
// Each comes with its true `x` and `y` in pixels, and goes to a place of its own.
"use strict";

(() => {
  const { sum, clamp, last, leastBy, LINE } = Parts;
  const EDGE = 4;

  const columnsIn = (width, cell) => Math.max(1, Math.floor((width - 2 * EDGE) / cell));

  // Each at its true x in the first row with room, or null if that takes too many rows.
  function stacked(spots, rows) {
    const ends = [];
    const places = spots.map((spot) => {
      const free = ends.findIndex((end) => end <= spot.x - spot.piece.cell / 2);
      const row = free < 0 ? ends.length : free;
      ends[row] = spot.x + spot.piece.cell / 2;
      return { spot, x: spot.x, row };
    });
    if (ends.length > rows) return null;
    return { spots, places, left: Math.min(...spots.map(({ x, piece }) => x - piece.cell / 2)), right: Math.max(...ends) };
  }

  // A block of columns, in order from left to right. Unless all are at one point, each needs a caption.
  function penned(spots, { width, height, pitch }) {
    const mixed = spots[0].x !== last(spots).x;
    const step = pitch + (mixed ? LINE : 0);
    const cell = Math.max(...spots.map(({ piece }) => piece.cell));
    const columns = Math.ceil(spots.length / Math.floor(height / step));
    const rows = Math.ceil(spots.length / columns);
    const middle = sum(spots.map(({ x }) => x)) / spots.length;
    const left = clamp(middle - (columns * cell) / 2, EDGE, width - EDGE - columns * cell);
    const places = spots.map((spot, n) =>
      ({ spot, x: left + (Math.floor(n / rows) + 0.5) * cell, row: n % rows, step, captioned: mixed }));
    return { spots, places, left, right: left + columns * cell, pen: { depth: rows * step, mixed } };
  }

  // On one line, height means nothing, so neighbours go one under another, and a crowd into a pen.
  function alongLine(spots, room) {
    const arranged = (some) => stacked(some, Math.floor(room.height / room.pitch)) ?? penned(some, room);
    const points = Parts.groupBy([...spots].sort((a, b) => a.x - b.x), ({ x }) => x);
    const clusters = [];
    for (const together of points.values()) {
      let cluster = arranged(together);
      while (clusters.length && last(clusters).right > cluster.left) {
        cluster = arranged([...clusters.pop().spots, ...cluster.spots]);
      }
      clusters.push(cluster);
    }
    return clusters;
  }

  // Those who can stay where they are do, and then each of the rest takes the nearest free place.
  function overGround(spots, { width, height, pitch, cell }) {
    const step = pitch + LINE;
    const apart = (a, b, down) => Math.abs(a.x - b.x) >= cell - 0.01 || Math.abs(a.y - b.y) >= down - 0.01;
    const [places, moved] = [[], []];
    for (const spot of spots) {
      if (places.every((place) => apart(place, spot, pitch))) places.push({ spot, x: spot.x, y: spot.y });
      else moved.push(spot);
    }
    if (!moved.length) return places;

    const columns = columnsIn(width, cell);
    const across = (width - 2 * EDGE - cell) / Math.max(1, 4 * (columns - 1));
    let free = [];
    for (let y = 0; y < height + step * (2 + (2 * moved.length) / columns); y += step / 4) {
      for (let n = 0; n <= 4 * (columns - 1); n++) free.push({ x: EDGE + cell / 2 + n * across, y });
    }
    free = free.filter((each) => places.every((place) => apart(place, each, each.y < place.y ? step : pitch)));
    for (const spot of moved) {
      // The ground grows only when it is full.
      const cost = ({ x, y }) => Math.hypot(x - spot.x, y - spot.y) + (y + step > height ? 1000 + 10 * y : 0);
      const place = leastBy(free, cost) ?? { x: width / 2, y: Math.max(...places.map(({ y }) => y)) + step };
      places.push({ spot, ...place, captioned: true });
      free = free.filter((each) => apart(place, each, step));
    }
    return places;
  }

  Object.assign(Parts, { columnsIn, alongLine, overGround });
})();
