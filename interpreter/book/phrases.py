"""Steps in words. A step's `about` stands for it. Otherwise the usual forms are worded, and the rest is quoted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from interpreter.book.parts import Entry, code, written
from interpreter.diagnostics import SpecError, listing
from interpreter.engine import Rules
from interpreter.knowledge.wording import capitalised, wording_of
from interpreter.language.checker import TooLarge
from interpreter.language.expressions import abouts
from interpreter.language.steps.verbs import NAMING_VERBS, VERBS
from interpreter.spec import Mapping, Node, Scalar, Sequence
from interpreter.spec.lookup import entries, items, scalars, word
from interpreter.spec.reader import bare_name

_DEEPEST = 3  # calls within calls that are written out
_MOST_STEPS = 1_000


class Phrases:
    def __init__(self, game: Rules) -> None:
        self.game, self.model, self.label = game, game.model, wording_of(game.model).label
        self.procedures = {bare_name(key.text): node for key, node in entries(game.document, "procedures")}
        self.room = _MOST_STEPS
        self.calling: list[str] = []

    def about(self, node: Node | None) -> str:
        words = node.get("about") if isinstance(node, Mapping) else None
        return self._filled(words) if isinstance(words, Scalar) else ""

    def _filled(self, words: Scalar) -> str:
        with suppress(TooLarge):
            return abouts.filled(replace(self.game.checker, problems={}, memo={}, used=set(), size=0), words)
        return words.text

    def value(self, text: str) -> str:
        """An expression's value if it never changes, or else the expression."""
        if re.fullmatch(r"-?\d+", text):
            return text
        with suppress(SpecError):
            hole = f"{{{text}}}"
            if len(words := self._filled(Scalar(hole, hole, self.model.span))) < 40 and words != hole:
                return words
        return code(text)

    def condition(self, node: Node | None) -> str:
        return " and ".join(code(written(each)) for each in items(node))

    def thing(self, text: str) -> str:
        """A player, a zone, a variable or the top of a zone."""
        if text in ("me", "others"):
            return {"me": "you", "others": "the others"}[text]
        if top := re.fullmatch(r"top\(([\w\[\]]+)(?:, *(.+))?\)", text):
            zone = self.model.zones.get(top[1].partition("[")[0])
            if zone and (not top[2] or top[2].count("(") == top[2].count(")")):
                count = self.value(top[2] or "1")
                noun = wording_of(self.model).noun(zone.holds, 1 if count == "1" else 2)
                return f"the top {noun if count == '1' else f'{count} {noun}'} of {self.thing(top[1])}"
        place = re.fullmatch(r"(\w+)(?:\[(\w+)\])?", text)
        if place and (family := self.model.zones.get(place[1]) or self.model.variables.get(place[1])):
            if not place[2]:
                return f"the {self.label(place[1])}"
            if family.per == (self.model.player,):
                whose = "your" if place[2] == "me" else f"that {self.label(place[2])}'s"
                return f"{whose if place[2].islower() else place[2] + chr(39) + 's'} {self.label(place[1])}"
        return self.value(text)

    def steps(self, node: Node | None) -> list[Entry]:
        return [entry for step in items(node) if isinstance(step, Mapping) for entry in self._step(step)]

    def action(self, node: Node | None) -> tuple[str, list[Entry]]:
        """Its own words, or else its choices and conditions, and its steps."""
        if isinstance(node, Sequence):
            return "", self.steps(node)
        if not isinstance(node, Mapping) or node.get("about"):
            return self.about(node), []
        choices = [f"{self.label(key.text)} from {self.thing(written(each))}" for key, each in entries(node, "choose")]
        words = [f"Choose {listing(choices)}."] if choices else []
        for key, opening in (("when", "Only if"), ("afterwards", "Only if afterwards")):
            words += [f"{opening} {self.condition(test)}."] if (test := node.get(key)) else []
        return " ".join(words), self.steps(node.get("do"))

    def one_of(self, names: list[str]) -> str:
        return listing([self.label(name) for name in names], "or")

    def offered(self, names: Node | None) -> list[str]:
        """Named actions, and after them all those that go with one."""
        actions = entries(self.game.document, "actions")
        partners = [(word(node, "goes_with"), key.text) for key, node in actions]
        found = [each.text for each in scalars(names)]
        for name in found:
            found += [other for partner, other in partners if partner == name and other not in found]
        return found

    def _step(self, step: Mapping) -> Iterator[Entry]:
        verb = next((key for key in step.entries if key in VERBS or key in NAMING_VERBS), "say")
        self.room -= 1
        if verb == "say" and not step.get("about"):
            return
        if verb != "tell" and (words := self.about(step)):
            yield from [Entry("", words)] if words.strip() else []
            return
        subject = written(step.get(verb))
        match verb:
            case "call" if isinstance(call := step.get(verb), Scalar) and call.inherited:
                yield from self.steps(call.inherited.node)
            case "call":
                yield from self._call(subject)
            case "ask":
                yield self._ask(step, subject)
            case "if":
                for key, opening in (("then", f"If {self.condition(step.get(verb))}:"), ("else", "Otherwise:")):
                    inner = self.steps(step.get(key))
                    if inner or (key == "then" and self.steps(step.get("else"))):
                        yield Entry("", opening, inner or [Entry("", "Nothing happens.")])
            case "for" | "while":
                every = re.fullmatch(r"(\w+) in [A-Z]\w*", subject)
                opening = f"For each {self.label(every[1]) if every else code(subject)}:"
                if inner := self.steps(step.get("do")):
                    yield Entry("", opening if verb == "for" else f"As long as {code(subject)}:", inner)
            case _:
                yield Entry("", capitalised(self._simple(verb, subject, step)) + ".")

    def _simple(self, verb: str, subject: str, step: Mapping) -> str:
        def other(key: str) -> str:
            return self.thing(written(step.get(key)))

        change = re.fullmatch(r"(.+?) *([+-]?=) *([^=].*)", subject)
        side = written(step.get("face"))
        face = f", face {side if side in ('up', 'down') else code(side)}" * bool(side)
        match verb:
            case "move":
                some = f"{other('at_random')} at random from " if step.get("at_random") else ""
                where = "the bottom of " * (word(step, "at") == "bottom") + other("to")
                return f"move {some}{self.thing(subject)} to {where}{face}"
            case "swap":
                return f"swap {self.thing(subject)} with {other('with')}"
            case "shuffle" | "roll" | "show":
                more = [f" {key} {other(key)}" for key in ("from", "to") if step.get(key)]
                return f"{verb} {self.thing(subject)}{''.join(more)}"
            case "flip":
                return f"turn {self.thing(subject)} over"
            case "set" if change:
                forms = {"=": "set {0} to {1}", "+=": "add {1} to {0}", "-=": "take {1} from {0}"}
                return forms[change[2]].format(self.thing(change[1]), self.thing(change[3]))
            case "let" if change:
                return f"let {code(change[1])} be {self.thing(change[3])}"
            case "pick":
                count = f"{self.value(written(step.get('count')))} " if step.get("count") else ""
                return f"pick {count or 'any '}from {other('from')}, for {other('to')}{face}"
            case "tell":
                return f"tell whether {code(subject)}, for each {code(written(step.get('about')))}"
            case "end" if subject == "event":
                return "the event is cancelled"
            case "end":
                is_part = subject in ("turn", "phase", "round", "game")
                return f"the {subject} ends" if is_part else f"the game ends: {self.label(subject)}"
        return f"{verb} {code(subject)}"

    def _call(self, subject: str) -> Iterator[Entry]:
        name = bare_name(subject)
        body = self.procedures.get(name)
        if body is None or name in self.calling or len(self.calling) >= _DEEPEST or self.room < 0:
            yield Entry("", f"Carry out {code(subject)}.")
            return
        self.calling.append(name)
        inner = self.steps(body)
        self.calling.pop()
        yield from [Entry("", f"Carry out {code(subject)}:", inner)] if "(" in subject and inner else inner

    def _ask(self, step: Mapping, who: str) -> Entry:
        inline = entries(step, "one_of")
        last = word(step, "repeat_until")
        names = [name for name in (*self.offered(step.get("actions")), *(k.text for k, _ in inline)) if name != last]
        opening = "Choose" if who == "me" else f"It is for {self.thing(who)} to choose"
        text = f"{opening}: {self.one_of(names or [last])}."
        text += f" Do so as often as you like, and then {self.label(last)}." if last and names else ""
        return Entry("", text)
