"""Driving the page in a browser."""

from random import Random

from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 920, "height": 640}, {"width": 375, "height": 700}

# Once it is the seat's turn: a point on one of the things that can be clicked, at which no other card overlaps it.
# Half the time it is the move that brings the end of Hansa nearer.
POINT = """async (fraction) => {
  for (let tries = 0; !document.querySelector(".prompt.asking, dialog.result"); tries++) {
    if (tries > 6000) throw new Error("the seat's turn never came");
    await new Promise((resume) => setTimeout(resume, 10));
  }
  if (document.querySelector("dialog.result")) return "over";
  const all = document.querySelectorAll(".felt .legal, .prompt .choice:enabled");
  const brief = [...all].find((each) => /^(Replenish|End turn)$/.test(each.textContent));
  const element = fraction < 0.5 && brief ? brief : all[Math.floor(((fraction * 2) % 1) * all.length)];
  const find = () => {
    const box = element.getBoundingClientRect();
    const points = [0.5, 0.2].map((part) => [box.left + box.width * part, box.top + box.height / 2]);
    return points.find((point) => element.contains(document.elementFromPoint(...point)));
  };
  if (!find()) element.scrollIntoView({ block: "center" });
  return find();
}"""

# The second half of a double click, dated as the page's start so that a slow machine makes no difference.
SECOND_CLICK = """() => {
  const click = new MouseEvent("click", { bubbles: true, detail: 2 });
  Object.defineProperty(click, "timeStamp", { value: 0 });
  document.querySelector(".choice").dispatchEvent(click);
  return !document.querySelector(".prompt.asking");
}"""

expect.set_options(timeout=30_000)


def thing(page, name):
    return page.locator(f'[data-thing="{name}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def moves_of(link):
    return [event.get("move") for event in link.look()["log"] if event["event"] == "act" and event["player"] == 0]


def click_on(page, clicks):
    """Clicks at random on what is lit and on the prompt's buttons. Gives whether the game has ended."""
    rng = Random(1)
    for _ in range(clicks):
        point = page.evaluate(POINT, rng.random())
        if point == "over":
            return True
        assert point, "something that is lit cannot be reached"
        page.mouse.click(*point)
    return False


def lit(page):
    page.locator(".prompt.asking").wait_for()
    return page.locator(".felt .legal").evaluate_all("(all) => all.map((each) => each.dataset.thing)")
