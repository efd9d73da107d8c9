// The answer to a click on something that is not lit: which rule forbids it.
import { capital, h } from "../dom.js";

/** `reasons` are the conditions that failed, where the server may tell them. `marks` are on the clicked piece. */
export function forbidden(looks, tried, reasons, marks) {
  const { rules } = looks;
  const line = (term, ...words) => h("p", {}, h("b", {}, `${capital(looks.label(term))}. `), words);
  const marked = marks.map((name) => rules.abouts[`terms.${name}`] && line(name, rules.abouts[`terms.${name}`]));
  const broken = tried.map(({ action }, at) => {
    const needs = rules.needs[action].length ? `It needs ${rules.needs[action].join(" and ")}.` : "";
    const reason = reasons[at] && h("small", {}, ` Here ${looks.text(reasons[at])}.`);
    return line(action, rules.actions[action].about || (reason ? "" : needs), reason);
  });
  const nothing = h("p", {}, "No move that you have now uses that.");
  return [h("strong", {}, "Not allowed"), marked.some(Boolean) ? marked : tried.length ? broken : nothing];
}
