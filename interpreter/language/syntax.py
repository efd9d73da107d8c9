"""Parsing the text of an expression into a tree that knows where each part of it was written."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from interpreter.diagnostics import Diagnostic, Span, SpecError, limits
from interpreter.spec import Inherited, Scalar

KEYWORDS = frozenset({"and", "or", "not", "in", "if", "else", "for"})

_FORMS = {
    "assignment": "write it as `name = value`",
    "binding": "write it as `name in list`, with `if condition` after it if you wish",
    "head": "write it as `name` or `name(first, second)`",
}
_SPELLINGS = {
    "&&": "and",
    "||": "or",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
    "===": "==",
    "!==": "!=",
    "...": "..",
    "&": "and",
    "|": "or",
    "!": "not",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "×": "*",
    "−": "-",
    "–": "-",
    "…": "..",
    "?": "a if condition else b",
    "++": "+= 1",
}


@dataclass(frozen=True)
class Syntax:
    """A node named after its rule in the grammar. `text` is its name, digits or operator, if it has one."""

    kind: str
    text: str
    parts: tuple[Syntax, ...]
    span: Span
    inherited: Inherited | None = None  # of the name `inherited`: what it stands for


@lru_cache(maxsize=8192)
def parse(scalar: Scalar, form: str = "expression", start: int = 0, end: int | None = None) -> Syntax:
    """Parse a scalar, or a stretch of it, as one of the grammar's forms. Raises SpecError."""
    text = scalar.text[start:end]

    def span(left: int, right: int) -> Span:
        return scalar.span_of(start + left, start + right)

    def convert(node: Tree[Token] | Token, depth: int) -> Syntax:
        if isinstance(node, Token):
            return Syntax("operator", str(node), (), span(node.start_pos or 0, node.end_pos or 0))
        place = span(node.meta.start_pos, node.meta.end_pos)
        if depth > limits.EXPRESSION_DEPTH:
            raise SpecError(too_deep(scalar.span))
        if node.data in ("name", "integer", "decimal"):
            word = str(node.children[0])
            return Syntax(str(node.data), word, (), place, scalar.inherited if word == "inherited" else None)
        return Syntax(str(node.data), "", tuple(convert(child, depth + 1) for child in node.children), place)

    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"this expression is longer than the limit of {limits.EXPRESSION_LENGTH:,} characters"
        raise SpecError(Diagnostic("limit", message, scalar.span, "name its parts as terms"))
    try:
        return convert(_tree(text, form), 0)
    except UnexpectedInput as error:
        message, hint, left, right = _explain(error, text, form)
        raise SpecError(Diagnostic("syntax", message, span(left, right), hint)) from None


def too_deep(span: Span) -> Diagnostic:
    message = f"this expression, with its terms written out, nests deeper than the limit of {limits.EXPRESSION_DEPTH}"
    return Diagnostic("limit", message, span)


@lru_cache(maxsize=8192)
def _tree(text: str, form: str) -> Tree[Token]:
    """The same text often stands in many places."""
    return _parser().parse(text, start=form)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    starts = ["expression", *_FORMS]
    return Lark(grammar, parser="lalr", lexer="basic", start=starts, propagate_positions=True, maybe_placeholders=False)


def _explain(error: UnexpectedInput, text: str, form: str) -> tuple[str, str | None, int, int]:
    """A message, a hint and the stretch of text at fault."""
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return _explain_end(text, form, error.expected)
    at = error.pos_in_stream or 0
    for wrong, right in _SPELLINGS.items():
        for left in range(max(0, at - len(wrong) + 1), at + 1):
            if text.startswith(wrong, left):
                return f"the language has no '{wrong}'", f"write `{right}`", left, left + len(wrong)
    if isinstance(error, UnexpectedCharacters):
        character = text[at]
        if character in "'\"‘’“”„":
            cure = "write a name without quotes; in a sentence, `{die|dice}` picks a word by number"
            return "an expression has no quoted text", cure, at, at + 1
        if not character.isascii():
            name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
            hint = "type an ordinary space" if character.isspace() else "a name has only letters, digits and _"
            return f"an expression cannot have the character '{name}'", hint, at, at + 1
        return f"an expression cannot have '{character}'", None, at, at + 1
    word = str(error.token) if isinstance(error, UnexpectedToken) else text[at : at + 1]
    advice = _FORMS.get(form)
    if word == "=" and (form == "expression" or "=" in text[:at]):
        advice = "write `==` to compare"
    elif word == "is":
        advice = "write `==` or `!=`"
    elif re.search(r"(?<!\w)\d{1,3}$", text[:at].rstrip(" ")) and re.match(r"[,_]?\d{3}(?!\w)", text[at:]):
        advice = "write a number in digits alone, as in 1000"
    elif word == "+":
        advice = "write `+=` to add" if text[:at].endswith("=") else "leave out the `+`"
    elif word == "," and form == "expression":
        advice = "put a list in square brackets"
    elif re.match(r"\w", word) and word not in KEYWORDS and re.search(r"\w\s*$", text[:at]):
        advice = advice or "join the words of a name with _, or put an operator between them"
    return f"'{word}' is not expected here", advice, at, at + len(word)


def _explain_end(text: str, form: str, expected: set[str]) -> tuple[str, str | None, int, int]:
    opened: list[int] = []
    for at, character in enumerate(text):
        if character in "([":
            opened.append(at)
        elif character in ")]" and opened:
            opened.pop()
    if opened:
        return f"this '{text[opened[-1]]}' is never closed", None, opened[-1], opened[-1] + 1
    if not text.strip():
        return "an expression is missing here", None, 0, len(text)
    end = len(text.rstrip())
    hint = "`a if condition` needs an `else b`" if "ELSE" in expected else _FORMS.get(form)
    return "the expression stops short", hint, end - 1, end
