// What is wrong with the look of a table: text that is too small or cut short, and things that are out of place.
window.flaws = () => {
  const found = new Set();
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && element.offsetWidth > 0;
  const walker = document.createTreeWalker(document.querySelector(".table-page"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    if (walker.currentNode.data.trim() && isShown(element) && size < 8.95) {
      found.add(`small text in .${element.className || element.parentElement.className}`);
    }
  }
  for (const name of document.querySelectorAll(".panel h2, .town .node-name")) {
    const [words, style] = [document.createRange(), getComputedStyle(name)];
    words.selectNodeContents(name);
    const room = name.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight);
    if (words.getBoundingClientRect().width > room + 1) found.add(`the name ${name.textContent} is cut short`);
  }
  for (const marker of document.querySelectorAll(".town .marker")) {
    const [inner, outer] = [marker, marker.closest(".town")].map((element) => element.getBoundingClientRect());
    if (inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1) found.add("a marker falls out of its place");
  }
  for (const head of document.querySelectorAll(".routes .head")) {
    const { left, top, width, height } = head.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const covers = (box) => box.left < x && x < box.right && box.top < y && y < box.bottom;
    for (const pawn of document.querySelectorAll(".pawns > *")) {
      if (covers(pawn.getBoundingClientRect())) found.add("a pawn hides an arrow");
    }
  }
  const hand = document.querySelector(".stage.around > .mine.pinned")?.getBoundingClientRect();
  if (hand && hand.bottom > document.querySelector(".bar").getBoundingClientRect().top + 1) {
    found.add("the bar covers my panel");
  }
  if (document.documentElement.scrollWidth > innerWidth) found.add("the page is too wide");
  return [...found];
};
