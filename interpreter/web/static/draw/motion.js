// Pieces glide from where they came, so that the eye can follow a move.

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

function places(stage) {
  return new Map([...stage.querySelectorAll("[data-place]")].map((element) => [element.dataset.place, element]));
}

/** Call it before the table is drawn again, and what it gives after, with the events in between. */
export function watchMotion(before) {
  if (!before || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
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
