// Where a graph's nodes lie when the spec does not say, and the curves between them.

function hops(count, links) {
  const neighbours = Array.from({ length: count }, () => []);
  for (const [a, b] of links) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  const rows = neighbours.map((_, start) => {
    const row = Array(count).fill(Infinity).with(start, 0);
    const queue = [start];
    for (const node of queue) {
      for (const next of neighbours[node].filter((each) => row[each] === Infinity)) {
        row[next] = row[node] + 1;
        queue.push(next);
      }
    }
    return row;
  });
  const apart = rows.flat().reduce((most, each) => (each < Infinity ? Math.max(most, each) : most), 0) + 1;
  return rows.map((row) => row.map((each) => Math.min(each, apart)));
}

/** Moves the points so that their distances come close to those wanted (stress majorization). Gives the stress left. */
function relax(points, wanted, rounds) {
  let stress = 0;
  for (let round = 0; round < rounds; round++) {
    stress = 0;
    points.forEach((point, i) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach((other, j) => {
        if (i === j) return;
        const length = Math.hypot(point[0] - other[0], point[1] - other[1]) || 1e-6;
        const weight = wanted[i][j] ** -2;
        x += weight * (other[0] + (wanted[i][j] * (point[0] - other[0])) / length);
        y += weight * (other[1] + (wanted[i][j] * (point[1] - other[1])) / length);
        total += weight;
        stress += weight * (length - wanted[i][j]) ** 2;
      });
      if (total) points[i] = [x / total, y / total];
    });
  }
  return stress;
}

function arranged(count, links) {
  const wanted = hops(count, links);
  let seed = 1;
  const draw = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const tries = Array.from({ length: Math.max(1, Math.min(12, Math.floor(2e4 / count ** 2))) }, () => {
    const points = Array.from({ length: count }, () => [draw() * count, draw() * count]);
    return { stress: relax(points, wanted, Math.max(5, Math.min(120, 2e7 / count ** 2))), points };
  });
  const { points } = tries.reduce((best, each) => (each.stress < best.stress ? each : best));
  // Turned so that it is wider than it is high.
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / count;
  const [cx, cy] = [mean(([x]) => x), mean(([, y]) => y)];
  const angle =
    Math.atan2(
      2 * mean(([x, y]) => (x - cx) * (y - cy)),
      mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2),
    ) / 2;
  return points.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
}

/** Rows from the top down, if every arrow can point downwards. */
function layered(count, links) {
  const heights = Array(count).fill(0);
  for (let round = 0; round <= count; round++) {
    for (const [from, to] of links) heights[from] = Math.max(heights[from], heights[to] + 1);
  }
  if (heights.some((height) => height >= count)) return null;
  return heights.map((height, at) => {
    const row = heights.flatMap((each, index) => (each === height ? [index] : []));
    return [row.indexOf(at) - (row.length - 1) / 2, -height];
  });
}

/** A point for each value. `box` is the [width, height] of a node, to which a layout of our own is stretched. */
export function positions(values, edges, given, box, prefersRows) {
  const isGiven = (value) => given && Object.hasOwn(given, value) && given[value];
  const known = values.filter(isGiven).map((value) => given[value]);
  if (known.length * 2 > values.length) {
    // Those that a house rule or a variant has added lie in a row beneath the rest.
    const [xs, ys] = [0, 1].map((axis) => known.map((point) => point[axis]));
    const step = Math.max(1, Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)) / 3;
    const added = values.filter((value) => !isGiven(value));
    const spare = (at) => [Math.min(...xs) + (at % 4) * step, Math.max(...ys) + (1 + Math.floor(at / 4)) * step];
    return values.map((value) => (isGiven(value) ? given[value] : spare(added.indexOf(value))));
  }
  const squares = values.map((value) => /^([a-z])(\d+)$/.exec(value));
  if (squares.every(Boolean) && new Set(squares.map((square) => square[1])).size > 1) {
    return squares.map(([, column, row]) => [column.charCodeAt(0) * box[0], -row * box[1]]);
  }
  const links = edges.map((edge) => edge.map((value) => values.indexOf(String(value))));
  const points = (prefersRows && layered(values.length, links)) || arranged(values.length, links);
  return points.map(([x, y]) => [x * box[0], y * box[1]]);
}

/** The largest scale, in the points' unit, at which boxes of this size do not touch. */
export function scaleFor(points, [width, height]) {
  let scale = Infinity;
  points.forEach((a, at) => {
    for (const b of points.slice(0, at)) {
      const apart = Math.max(Math.abs(a[0] - b[0]) / width, Math.abs(a[1] - b[1]) / height);
      if (apart > 0) scale = Math.min(scale, apart);
    }
  });
  return scale === Infinity ? 1 : scale;
}

/** An arrow from the edge of one box to that of another, bent to one side if there is one the other way too. */
export function arrow(from, to, [width, height], isBent) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const inside = Math.min(0.45, (width / 2 + 0.2) / Math.abs(dx), (height / 2 + 0.2) / Math.abs(dy));
  const [ux, uy, aside] = [dx / length, dy / length, isBent ? 0.55 : 0];
  const at = (along, across) =>
    `${from[0] + ux * along - uy * (aside + across)} ${from[1] + uy * along + ux * (aside + across)}`;
  const tip = length * (1 - inside);
  return {
    line: `M${at(length * inside * 0.8, 0)}L${at(tip - 0.8, 0)}`,
    head: `M${at(tip, 0)}L${at(tip - 1.1, 0.55)}L${at(tip - 1.1, -0.55)}z`,
  };
}

/** A closed path through the middles of a polygon's sides, which rounds off its corners. */
export function rounded(points) {
  const middle = (at) => points[at].map((each, axis) => (each + points[(at + 1) % points.length][axis]) / 2).join(" ");
  return `M${middle(points.length - 1)}${points.map((point, at) => `Q${point.join(" ")} ${middle(at)}`).join("")}z`;
}
