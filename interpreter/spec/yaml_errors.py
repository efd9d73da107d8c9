"""What goes wrong in YAML that is typed by hand, said in a designer's words."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import yaml

from interpreter.diagnostics import Diagnostic, Source, Span, listing
from interpreter.spec.faults import Trail, outside_variant
from interpreter.spec.nodes import Scalar

QUOTE_IT = 'put the whole value in "quotes", or use block style: each key or item on a line of its own'
CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)  # what YAML refuses or takes for a line end, and what reorders text

_SPACES = "\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
_INVISIBLE = "\xad\u200b\u2060\ufeff"
_LOOKALIKES = {
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’‚", "'"),
    **dict.fromkeys("‐‑–—−•", "-"),
    "…": "..",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "×": "*",
    "÷": "//",
    "：": ":",
    "，": ",",
    "（": "(",
    "）": ")",
}
_ODD = re.compile(f"[{_SPACES}{_INVISIBLE}{''.join(_LOOKALIKES)}]")
_ODD_IN_LAYOUT = re.compile(rf"^(?: *-)* *(?:\w+:)?([{_SPACES}{_INVISIBLE}])|^ *([–—−•]) (?=\w+:)", re.MULTILINE)
_TAB_INDENT = re.compile(r"^ *(\t)[ \t]*[^\s#]", re.MULTILINE)
_TIGHT_COLON = re.compile(r"( *(?:- +)?[^\W\d]\w*):(?=[^\s/])")
_KEY = re.compile(r" *(?:- +)*(?:[^\s:#'\"{\[][^:#]*: +)?")
_TIGHT_COMMENT = re.compile(r" +(#[^\s#].*)")
_READS_AS_EXPRESSION = re.compile(r"#[\w.]+(?:[(\[]| *(?:[<>]=?|[=!]=|[+*%]|//|- ?\d)| (?:and|or) .*[<>=(])")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3}){1,6}(?!\w)")
_UNFINISHED = re.compile(r"(?:[-+*/%<>=(,]|\b(?:and|or|not|in|if|else))$")


def odd_character(source: Source, at: int) -> Diagnostic:
    """The message for a character that only looks like the one that was meant."""
    character, span = source.text[at], Span(source, at, at + 1)
    name = unicodedata.name(character, "").lower()
    if character == "\t":
        return Diagnostic("bad-character", "YAML does not allow a tab here", span, "indent with spaces")
    if CONTROL.match(character):
        message = f"a spec cannot hold the control character U+{ord(character):04X}"
        return Diagnostic("bad-character", message, span, "delete it")
    if character in _LOOKALIKES:
        what = "a curly quote" if "quotation" in name else f"'{character}' ({name})"
        return Diagnostic("bad-character", f"{what} has no meaning here", span, f"type {_LOOKALIKES[character]}")
    cure = "delete it" if character in _INVISIBLE else "type an ordinary space"
    return Diagnostic("bad-character", f"there is an invisible {name} here", span, cure)


def layout_slips(source: Source) -> list[Diagnostic]:
    """Characters that would stop the parser, or make it misread the indentation: the first of each kind."""
    text = source.text
    places = [match.start() for match in CONTROL.finditer(text)]
    places += [match.start(match.lastindex or 0) for match in _ODD_IN_LAYOUT.finditer(text)]
    if not text.lstrip().startswith("{"):
        places += [match.start(1) for match in _TAB_INDENT.finditer(text)]
    firsts = {text[at]: at for at in sorted(places, reverse=True)}
    return [odd_character(source, at) for at in sorted(firsts.values())]


def meant(character: str) -> str | None:
    """What to read in place of an odd character in the layout, if that is plain."""
    return " " if re.match(f"[{_SPACES}]", character) else _LOOKALIKES.get(character)


def spoilt_value(stumble: Diagnostic, opened: list[int]) -> Span | None:
    """The value that the parser stumbled on, with the lines that continue it, if the layout round it is sound."""
    if stumble.code not in ("needs-quotes", "bad-character", "yaml-tag") and "never closed" not in stumble.message:
        return None
    source = stumble.span.source
    number, _ = source.position(min([stumble.span.start, *opened[:1]]))
    line, start = source.line_text(number), source.line_starts[number - 1]
    key = _KEY.match(line)
    if not key or not key[0].strip() or not line[key.end() :].strip() or stumble.span.start < start + key.end():
        return None
    indent = len(line) - len(line.lstrip(" -")) if ":" in key[0] else key[0].rindex("-")
    rest = re.compile(rf".*(?:\n {{{indent + 1},}}\S.*)*").match(source.text, start + key.end())
    return Span(source, *rest.span()) if rest else None


def is_prose(trail: Trail) -> bool:
    """Whether the value is words for people, in which any character is welcome."""
    trail = outside_variant(trail)
    if "display" in trail[:1] or trail[:2] == ("scoring", "ratings") or trail in (("name",), ("designer",)):
        return True
    in_a_step = len(trail) > 1 and isinstance(trail[-2], int)
    return trail[-1:] in (("say",), ("as",), ("extends",), ("rule",)) or (trail[-1:] == ("about",) and not in_a_step)


def scalar_slip(scalar: Scalar, prose: bool) -> Diagnostic | None:
    """A character that does not belong in the scalar."""
    text, source = scalar.text, scalar.span.source
    if control := CONTROL.search(text):
        message = f"a spec cannot hold the control character U+{ord(control[0]):04X}"
        return Diagnostic("bad-character", message, scalar.span_of(*control.span()), "delete it")
    if text.isascii():
        return None
    if not scalar.style and text[0] in "“„‘" and text[-1] in "”“’":
        return odd_character(source, scalar.span.start)
    if not prose and (odd := _ODD.search(text)):
        at = scalar.span_of(*odd.span()).start
        if source.text[at : at + 1] == odd[0]:
            return odd_character(source, at)
    return None


def comment_slip(scalar: Scalar, trail: Trail) -> Diagnostic | None:
    """A `#` that was meant as part of the value, and cut it short."""
    source = scalar.span.source
    comment = _TIGHT_COMMENT.match(source.text, scalar.span.end)
    if not comment:
        return None
    if is_prose(trail):
        hint = 'put the whole text in "quotes"'
        suspect = comment[1][1].isdigit() or comment[1][1] == "{"
    else:
        hint = "to count, write len(...)"
        suspect = bool(_READS_AS_EXPRESSION.match(comment[1]) or _UNFINISHED.search(scalar.text))
    if not suspect:
        return None
    message = f"'#' starts a comment, so the value is only '{scalar.text}'"
    hint += "; if it is a comment, put a space after the '#'"
    return Diagnostic("accidental-comment", message, Span(source, *comment.span(1)), hint, "warning")


def split_numbers(items: list[Span]) -> Iterator[Diagnostic]:
    """Each number such as `1,000`, which its comma makes two items of a list.

    `[100,200,300]` is a list as it stands. So it takes a leading zero, or spaces after the list's other commas.
    """
    gaps = [left.source.text[left.end : min(right.start, left.end + 2)] for left, right in pairwise(items)]
    is_spaced, done = any(re.match(r",\s", gap) for gap in gaps), 0
    for left, gap in zip(items, gaps, strict=False):
        lead = re.search(r"(?<![\w.])\d{1,3}$", left.text) if gap == "," and left.start >= done else None
        number = _THOUSANDS.match(left.source.text, left.start + lead.start()) if lead else None
        if number and (is_spaced or ",0" in number[0]):
            message = f"the comma makes separate numbers of {number[0]}: {listing(number[0].split(','))}"
            hint = f"write {number[0].replace(',', '')}; if they are separate, put a space after the comma"
            yield Diagnostic("split-number", message, Span(left.source, *number.span()), hint, "warning")
            done = number.end()


def tag_slip(source: Source, start: int) -> Diagnostic:
    """A value that starts with `!`, which YAML reads as a tag."""
    tag = re.compile(r"[^!]*(!\S*)").match(source.text, start)
    span = Span(source, *tag.span(1)) if tag else Span(source, start, start + 1)
    if span.text.startswith(("!!", "!<")):
        return Diagnostic("yaml-tag", "a spec cannot use YAML tags", span, "delete it")
    rest = source.text[span.start + 1 : span.start + 60].split("\n")[0].split(" #")[0].strip()
    hint = f"write 'not {rest}'" if re.fullmatch(r"[\w.]+|[\w.]*[(\[].*[)\]]", rest) else "write 'not' in place of '!'"
    return Diagnostic("yaml-tag", "'!' does not mean 'not': YAML reads it as a tag, and drops it", span, hint)


def missing_space(span: Span) -> Diagnostic:
    """A key that runs into its value, as in `min:2`."""
    key, _, value = span.text.partition(":")
    hint = f"write '{key.strip()}: {value.splitlines()[0] if value else ''}'"
    return Diagnostic("missing-space", "put a space after the colon", span, hint)


def explain(error: yaml.MarkedYAMLError, source: Source, opened: list[int]) -> Diagnostic:
    """The parser's complaint, reworded. `opened` holds the offsets of the brackets that are not yet closed."""
    text, problem, context = source.text, error.problem or "", error.context or ""
    at = min(error.problem_mark.index if error.problem_mark else 0, len(text.rstrip()))
    began = error.context_mark.index if error.context_mark else at

    def said(message: str, hint: str, where: int = at, code: str = "yaml-syntax") -> Diagnostic:
        return Diagnostic(code, message, Span(source, where, min(where + 1, len(text))), hint)

    if "quoted scalar" in context:
        if "escape" in problem:
            return said("a backslash in double quotes starts an escape", "write \\\\, or use 'single quotes'")
        return said("this quote is never closed", f"end the text with {text[began]}", began)
    if "simple key" in context:
        at = began
    number, column = source.position(at)
    line, line_start = source.line_text(number), at - column + 1
    key = _KEY.match(line)
    value_start = line_start + (key.end() if key else 0)
    for near in (number, number - 1) if "mapping values" in problem and number > 1 else (number,):
        if tight := _TIGHT_COLON.match(source.line_text(near)):
            start = source.line_starts[near - 1]
            indent = len(tight[1]) - len(tight[1].lstrip(" -"))
            return missing_space(Span(source, start + indent, start + len(source.line_text(near))))
    if re.match("<{7}|={7}|>{7}", line):
        return said("this line marks a conflict that version control left", "keep one side of it", line_start)
    if line.startswith("```"):
        return said("this line is a Markdown fence, not a part of the spec", "delete it, and its partner", line_start)
    if curly := re.search("[“”„‘：]", line):
        return odd_character(source, line_start + curly.start())
    if "tag" in context or "tag" in problem:
        return tag_slip(source, value_start)
    if "simple key" in context or (column == len(line) - len(line.lstrip()) + 1 and re.match(r" *-\w", line)):
        if line.lstrip().startswith("-"):
            return said("put a space after the dash", "an item of a list starts with '- '", at, "missing-space")
        hint = "write 'key: value'; if it continues the line above, indent it further"
        return said("this line has no colon", hint, at)
    if opened and "flow" in context:
        bracket = opened[-1]
        closer = "]" if text[bracket] == "[" else "}"
        if at >= len(text.rstrip()) or source.position(bracket)[0] < number or text[at] in "]}":
            rest = text[bracket:at]
            if rest.count(text[bracket]) > rest.count(closer) and text[at : at + 1] not in ("[", "{", "?"):
                return said(f"this '{text[bracket]}' is never closed", f"add the '{closer}'", bracket)
        message = f"YAML cannot read '{text[at : at + 1]}' in a value inside {text[bracket]}...{closer}"
        return said(message, QUOTE_IT, at, "needs-quotes")
    if "mapping values" in problem and at > value_start:
        hint = 'put the whole value in "quotes"'
        if "?" in text[value_start:at]:
            hint = "for a choice write 'b if a else c'; for text, " + hint
        return said("YAML reads this ': ' as the start of another key", hint, at, "needs-quotes")
    opener = text[value_start : value_start + 1]
    if at >= value_start and opener and opener in "[{'\"*&|>%@`?-,]}" and line[: value_start - line_start].strip():
        message = f"YAML gives a meaning of its own to a value that starts with {opener}"
        return said(message, 'put the whole value in "quotes"', value_start, "needs-quotes")
    if "cannot start any token" in problem or "directive" in context + problem or "document start" in problem:
        if column == 1:
            return said(f"YAML cannot read a line that starts with '{line[:1]}'", "a comment starts with '#'")
        if "document start" not in problem:
            return said(f"YAML cannot read a value that starts with {text[at : at + 1]}", QUOTE_IT, at, "needs-quotes")
    above = next((n for n in range(number - 1, 0, -1) if source.line_text(n).strip()[:1] not in ("", "#")), 0)
    if "mapping values" in problem and above and ":" not in (words := source.line_text(above).partition(" #")[0]):
        start = source.line_starts[above - 1] + len(words) - len(words.lstrip(" -"))
        return said("this line has no colon", "write 'key: value', or 'key:' above indented lines", start)
    hint = "the keys of one map, and the dashes of one list, start in the same column"
    first = line_start + len(line) - len(line.lstrip())
    return said("this line does not fit the indentation of those above it", hint, first, "bad-indentation")
