"""The choices that are made before a game is loaded: how many play, and the value of each option."""

from __future__ import annotations

from collections.abc import Mapping as Values
from dataclasses import dataclass

from interpreter.diagnostics import Diagnostic, Span, SpecError, limits, offer
from interpreter.language.model import Option
from interpreter.spec import Mapping, Node, Scalar, Spec
from interpreter.spec.lookup import maps, section, word


class SettingError(ValueError):
    """The spec does not offer this number of players, variant, option or value."""


@dataclass(frozen=True)
class PlayerRange:
    low: int
    high: int
    default: int

    def __str__(self) -> str:
        return f"{self.low}" if self.low == self.high else f"{self.low} to {self.high}"


def _integer(node: Mapping, key: str) -> int | None:
    found = node.get(key)
    if not isinstance(found, Scalar) or not isinstance(found.value, int):
        return None
    if abs(found.value) > limits.NUMBER:
        raise SpecError(Diagnostic("limit", f"this is beyond the limit of {limits.NUMBER:,} for a number", found.span))
    return found.value


def _out_of_range(message: str, node: Node) -> SpecError:
    return SpecError(Diagnostic("out-of-range", message, node.span))


def player_range(document: Mapping) -> PlayerRange:
    node = section(document, "players") or Mapping({}, {}, document.span)
    low = _integer(node, "min") or 1
    high = _integer(node, "max") or low
    written = max(node.entries.values(), key=lambda each: not _lies_in(each.span, node.span), default=node)
    written = node if _lies_in(written.span, node.span) else written  # what a house rule changed, if anything
    if high > limits.PLAYERS:
        raise SpecError(Diagnostic("limit", f"a game may have at most {limits.PLAYERS} players", written.span))
    if not 1 <= low <= high:
        raise _out_of_range(f"there cannot be at least {low} players and at most {high}", written)
    default = _integer(node, "default") or low
    # A variant or house rule that narrows the range need not repeat the default.
    together = all(_lies_in(each.span, node.span) for each in node.entries.values())
    if together and not low <= default <= high:
        raise _out_of_range(f"the default of {default} players is not from {low} to {high}", node.entries["default"])
    return PlayerRange(low, high, min(high, max(low, default)))


def _lies_in(inner: Span, outer: Span) -> bool:
    return inner.source == outer.source and outer.start <= inner.start and inner.end <= outer.end


def declared_options(document: Mapping) -> dict[str, Option]:
    options = {}
    for name, node in maps(document, "options"):
        default = _integer(node, "default") or (False if word(node, "default").lower() == "false" else 0)
        option = Option(name.text, default, _integer(node, "min"), _integer(node, "max"), word(node, "about"))
        if problem := _refusal(option, default):
            raise _out_of_range(problem, node.get("default") or node)
        options[name.text] = option
    return options


def _refusal(option: Option, value: object) -> str | None:
    if isinstance(option.default, bool):
        return None if isinstance(value, bool) else f"the option '{option.name}' is true or false, not {value!r}"
    if not isinstance(value, int) or isinstance(value, bool):
        return f"the option '{option.name}' is a whole number, not {value!r}"
    low = -limits.NUMBER if option.low is None else option.low
    high = limits.NUMBER if option.high is None else option.high
    if low <= value <= high:
        return None
    bound = f"at least {low}" if value < low else f"at most {high}"
    if None not in (option.low, option.high):
        bound = f"from {low} to {high}"
    return f"the option '{option.name}' must be {bound}, not {value}"


def choose_variants(spec: Spec, asked: list[str]) -> tuple[str, ...]:
    for name in asked:
        if name not in spec.variants:
            hint = offer(str(name), spec.variants, "The variants are") or "It has none"
            raise SettingError(f"this game has no variant '{name}'. {hint[0].upper()}{hint[1:]}")
    return tuple(name for name in spec.variants if name in asked)


def choose_players(document: Mapping, players: int | None) -> int:
    allowed = player_range(document)
    if players is None:
        return allowed.default
    if not isinstance(players, int) or isinstance(players, bool) or not allowed.low <= players <= allowed.high:
        raise SettingError(f"{word(document, 'name')} is for {allowed} players, not {players!r}")
    return players


def choose_options(document: Mapping, given: Values[str, object]) -> dict[str, int]:
    options = declared_options(document)
    chosen = {name: option.default for name, option in options.items()}
    for name, value in given.items():
        if name not in options:
            hint = offer(str(name), options, "Its options are") or "It has no options"
            raise SettingError(f"{word(document, 'name')} has no option '{name}'. {hint[0].upper()}{hint[1:]}")
        if problem := _refusal(options[name], value):
            raise SettingError(problem)
        assert isinstance(value, int)
        chosen[name] = value
    return chosen
