// Pieces glide from where they came, so that the eye can follow a move.

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

function places(stage) {
  return new Map([...stage.querySelectorAll("[data-place]")].map((element) => [element.dataset.place, element]));
}

/** Call it before the table is drawn again, and what it gives after, with the events in between. */
export function watchMotion(before) {
  if (!before || isStill()) return () => {};
  const was = new Map([...places(before)].map(([name, element]) => [name, middle(element)]));
  const glide = (element, from) => {
    if (!from) return;
    const [x, y] = middle(element);
    const frames = { translate: [`${from[0] - x}px ${from[1] - y}px`, "0 0"], zIndex: [9, 9] };
    element.animate(frames, { duration: 380, easing: "cubic-bezier(.2, .7, .2, 1)" });
  };
  return (after, events) => {
    const now = places(after);
    const sources = new Map(
      events.filter((each) => each.event === "move").map((each) => [each.to, each.pieces[0]?.zone]),
    );
    for (const [target, source] of sources) {
      for (const piece of now.get(target)?.querySelectorAll(".piece.changed") ?? []) glide(piece, was.get(source));
    }
    for (const pawn of after.querySelectorAll(".pawn.changed")) glide(pawn, was.get(pawn.dataset.place));
    for (const { variable } of events.filter((each) => each.event === "roll")) {
      now
        .get(variable)
        ?.querySelector(".die")
        ?.animate({ rotate: ["-160deg", "0deg"], scale: [0.6, 1] }, 320);
    }
  };
}

/**
 * If a move put pieces somewhere only for them to be taken away at once, as with the last card of a trick, gives
 * {view, events}: the table for the moment that they lay there.
 */
export function passingMoment(view, events) {
  const [first, ...later] = events.filter((each) => each.event === "move");
  const isOneMove = events.filter((each) => each.event === "act").length === 1;
  if (!isOneMove || !first?.pieces.every((piece) => piece.kind !== null) || isStill()) return null;
  const isTaken = (piece) => piece.zone === first.to && piece.kind === first.pieces[0]?.kind;
  if (!later.some((move) => move.pieces.some(isTaken))) return null;
  const { zones, memory } = structuredClone(view);
  for (const { zone, position, kind } of first.pieces) {
    const at = position ? position - 1 : zones[zone].findIndex((piece) => piece.kind === kind);
    for (const list of [zones[zone], memory.pieces[zone], memory.theirs[zone]]) list?.splice(at, 1);
    delete memory.holds[zone];
    zones[first.to].push({ kind });
  }
  memory.changed = { [first.to]: [zones[first.to].length] };
  return { view: { ...view, zones, memory }, events: [first] };
}
