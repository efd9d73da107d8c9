"""Small aids to writing a message."""

import difflib
import re
from collections.abc import Iterable, Sequence

# Control characters, line separators, the marks that reorder text, and lone surrogates, which cannot be encoded.
_HARMFUL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_WORD = 100


def printable(text: str) -> str:
    """The text with each control character spelt out, as `\\x1b`. Line feeds stay, and a tab becomes a space."""
    return _HARMFUL.sub(lambda match: " " if match[0] == "\t" else ascii(match[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    """As in "1 game" and "2,000 games"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listing(items: Sequence[str], joint: str = "and") -> str:
    """`a, b and c`, or `nothing`."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items) or "nothing"


def offer(name: str, known: Iterable[str], lead: str) -> str | None:
    """A hint that gives the nearest name, and the good ones if they are few."""
    names = list(known)
    nearest = suggest(name, names)
    parts = [f"did you mean '{nearest}'?"] if nearest else []
    if 0 < len(names) <= 12:
        parts.append(f"{lead}: {', '.join(names)}")
    return " ".join(parts) or None


def suggest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a slip for, or None if none is close."""
    if len(word) > _LONGEST_WORD:
        return None
    wanted = word.casefold()
    matcher = difflib.SequenceMatcher(b=wanted, autojunk=False)
    best, best_score = None, 0.62
    for candidate in candidates:
        if candidate == word:
            continue
        matcher.set_seq1(candidate.casefold())
        if matcher.real_quick_ratio() <= best_score or (shared := matcher.quick_ratio()) <= best_score:
            continue
        # The same letters in another order are a slip of the fingers, however short the word.
        score = max(matcher.ratio(), 0.8 if shared == 1 else 0)
        if score > best_score:
            best, best_score = candidate, score
    return best
