// Stepping through a finished game.
import { request } from "../api.js";
import { button, h, toast } from "../dom.js";

/** The controls. `show` is given each step's {view, extras, log}. */
export function reviewControls(address, last, show, leave) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": "Step",
    oninput: () => load(),
  });
  const open = h("input", { type: "checkbox", onchange: () => load() });
  const place = h("span.place");
  const wanted = () => `decisions=${slider.value}&open=${Number(open.checked)}`;
  let isLoading = false;

  async function load() {
    place.textContent = `${slider.value} of ${last}`;
    if (isLoading) return;
    isLoading = true;
    const asked = wanted();
    const step = await request(`${address}/steps?${asked}`).catch((error) => toast(error.message));
    isLoading = false;
    if (step && slider.isConnected) show(step);
    if (asked !== wanted()) load();
  }

  const move = (name, sign, by) =>
    button(
      "",
      sign,
      () => {
        slider.stepUp(by);
        load();
      },
      { "aria-label": name, title: name },
    );
  load();
  return h(
    "div.review",
    {},
    move("Previous move", "‹", -1),
    slider,
    move("Next move", "›", 1),
    place,
    h("label.check", {}, open, "Show everything"),
    button("quiet", "Done", leave),
  );
}
