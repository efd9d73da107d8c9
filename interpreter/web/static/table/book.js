// The rulebook, as the server has written it.
import { request } from "../api.js";
import { dialog, h, toast } from "../dom.js";

function list({ entries, in_order: isInOrder }) {
  const item = (entry) =>
    h(
      "li",
      {},
      entry.term && h("b", {}, `${entry.term}. `),
      entry.mark && h("mark", {}, entry.mark),
      entry.text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part)),
      list(entry),
    );
  return entries.length > 0 && h(isInOrder ? "ol" : "ul", {}, entries.map(item));
}

export async function showRules(address) {
  const book = await request(`${address}/book`).catch((error) => toast(error.message));
  if (!book) return;
  dialog(
    "rules",
    book.title,
    h("p.note", { tabindex: -1, autofocus: true }, book.byline),
    book.chapters.map((chapter) => h("section", {}, h("h3", {}, chapter.title), list(chapter))),
    h("p.note", {}, "Keys: Tab or the arrows reach what is lit, Enter chooses it, and Esc goes back."),
  );
}
