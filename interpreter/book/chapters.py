"""The chapters of a rulebook, in the order in which a newcomer needs them."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.book.inventory import Inventory
from interpreter.book.parts import Chapter, Entry, code, written
from interpreter.book.phrases import Phrases
from interpreter.diagnostics import Span, counted, listing
from interpreter.engine import Rules
from interpreter.knowledge.wording import capitalised
from interpreter.spec import Mapping, Node
from interpreter.spec.lookup import entries, flag, maps, section, word
from interpreter.spec.reader import bare_name

_ORDERS = {
    "clockwise": "Turns go clockwise.",
    "anticlockwise": "Turns go anticlockwise.",
    "counterclockwise": "Turns go anticlockwise.",
    "snake": "Turns go round, and then back the other way.",
    "together": "Everyone chooses at once, in secret.",
}


def chapters(game: Rules) -> list[Chapter]:
    writer, inventory = _Writer(game), Inventory(game.model)
    tables = [game.model.enums[key.text] for key, _ in maps(game.document, "components", "tables")]
    found = [
        Chapter("Aim", list(writer.aim())),
        Chapter("Components", list(inventory.entries())),
        Chapter("Set-up", writer.set_up(), is_in_order=True),
        Chapter("The course of play", list(writer.course())),
        Chapter("Actions", list(writer.actions())),
        Chapter("Terms", list(writer.terms())),
        *(Chapter(f"Each {writer.label(table.name).lower()}", list(inventory.rows(table))) for table in tables),
        Chapter("The end", list(writer.endings())),
        Chapter("Scoring", list(writer.scoring())),
        Chapter("Options and variants in force", list(writer.settings())),
    ]
    return [chapter for chapter in found if chapter.entries]


def _inline_actions(node: Node) -> Iterator[tuple[Span, Node]]:
    yield from ((key.span, action) for key, action in entries(node, "one_of"))
    for child in node.entries.values() if isinstance(node, Mapping) else getattr(node, "items", ()):
        yield from _inline_actions(child)


class _Writer:
    def __init__(self, game: Rules) -> None:
        self.game, self.model, self.document, self.phrases = game, game.model, game.document, Phrases(game)
        self.label = self.phrases.label

    def named(self, path: tuple[str, ...], text: str, steps: list[Entry] | None = None) -> Entry:
        return Entry(capitalised(self.label(bare_name(path[-1]))), text, steps or [], path)

    def formulas(self, *path: str) -> Iterator[Entry]:
        for key, node in entries(self.document, *path):
            about = self.model.abouts.get(".".join((*path, key.text)))
            yield self.named((*path, key.text), about or code(written(node)))

    def aim(self) -> Iterator[Entry]:
        model = self.model
        words = [model.about, "You all win or lose together." * model.cooperative]
        names_winners = self._needs_an_ending() and all(end.get("winners") for _, end in maps(self.document, "end"))
        if model.parts and not model.cooperative and not names_winners:
            words.append(f"The {'lowest' if model.lowest_wins else 'highest'} score wins.")
        yield from [Entry("", text)] if (text := " ".join(filter(None, words))) else []
        for name in model.teams:
            seats = ", ".join(f"P{seat + 1}" for seat in model.open_teams.get(name, ()))
            yield self.named(("teams", name), f"A team, which wins or loses together{f': {seats}' * bool(seats)}.")

    def _needs_an_ending(self) -> bool:
        """Whether the last phase goes on until one of the endings is reached."""
        keys = {key for _, phase in maps(self.document, "phases")[-1:] for key in phase.entries}
        return bool(self.model.endings) and "turns" in keys and not keys & {"until", "turns_each"}

    def set_up(self) -> list[Entry]:
        is_open = self.model.players > 1 and "starter" not in self.model.variables
        is_open &= any(word(phase, "turns") not in ("", "together") for _, phase in maps(self.document, "phases"))
        first = f"Choose who has the first turn{' of the first round' * self._repeats()}."
        return [*self.phrases.steps(self.document.get("setup")), *[Entry("", first)] * is_open]

    def _repeats(self) -> bool:
        """Whether there can be more than one round."""
        rounds = section(self.document, "rounds")
        return bool(rounds and self.phrases.value(written(rounds.get("count")) or "0") != "1")

    def _kept_between_rounds(self) -> str:
        families = (*self.model.zones.values(), *self.model.variables.values())
        kept = [self.label(each.name) for each in families if each.lasts and each.name != "starter"]
        return f" For each round, put everything back{f' but the {listing(kept)}' * bool(kept)}, and set up again."

    def course(self) -> Iterator[Entry]:
        phrases = self.phrases
        if self._repeats() and (rounds := section(self.document, "rounds")):
            count = phrases.value(written(rounds.get("count"))) if rounds.get("count") else ""
            until = f"until {phrases.condition(rounds.get('until'))}" if rounds.get("until") else ""
            length = ", or ".join(filter(None, [count and f"for {count} rounds", until]))
            is_scored = self.model.parts and not flag(section(self.document, "scoring"), "once")
            text = f"The game goes on {length}." + " Each round is scored, and the scores add up." * bool(is_scored)
            text += f"{self._kept_between_rounds()} The first turn passes on by one seat each round"
            text += ", unless a rule gives it to someone." if "starter" in self.model.variables else "."
            yield Entry("Rounds", text, [], ("rounds",))
        for key, phase in maps(self.document, "phases"):
            about = self.model.abouts[f"phases.{key.text}"]
            words = [about or self._frame(phase), _ORDERS.get(word(phase, "turns"), "") * (self.model.players > 1)]
            steps = [Entry("", "First:", each) for each in [phrases.steps(phase.get("before"))] if each]
            if turn := phrases.steps(phase.get("turn")):
                alone = len(turn) == 1 and not turn[0].steps
                steps.append(Entry("", f"On your turn: {turn[0].text}") if alone else Entry("", "On your turn:", turn))
            elif names := phrases.offered(phase.get("actions")):
                words.append(f"On your turn, {'do one of these: ' * (len(names) > 1)}{phrases.one_of(names)}.")
            steps += [Entry("", "After the last turn:", each) for each in [phrases.steps(phase.get("after"))] if each]
            yield self.named(("phases", key.text), " ".join(filter(None, words)), steps)

    def _frame(self, phase: Mapping) -> str:
        """When a phase is played, and for how long."""
        forms = {
            "when": "It is played only if {}.",
            "until": "It ends when {}.",
            "skip_if": "You miss your turn if {}.",
            "repeat_until": "It is repeated until {}.",
        }
        words = [form.format(self.phrases.condition(phase.get(key))) for key, form in forms.items() if phase.get(key)]
        for key, form in (("turns_each", "Turns for each player: {}."), ("repeat", "It is played {} times.")):
            words += [form.format(self.phrases.value(written(phase.get(key))))] if phase.get(key) else []
        return " ".join(words)

    def actions(self) -> Iterator[Entry]:
        named = {key.span: node for key, node in entries(self.document, "actions")}
        written_as, told = named | dict(_inline_actions(self.document)), set()
        for form in self.model.forms_as_written:
            if (form.name, form.about) not in told and (form.about or form.span in written_as):
                told.add((form.name, form.about))
                text, steps = (form.about, []) if form.about else self.phrases.action(written_as[form.span])
                entry = self.named(("actions", form.name), text or "Nothing happens." * (not steps), steps)
                entry.path = entry.path if form.span in named else ()
                yield entry

    def terms(self) -> Iterator[Entry]:
        for sort in ("terms", "events"):
            for key, _ in entries(self.document, sort):
                if about := self.model.abouts.get(f"{sort}.{bare_name(key.text)}"):
                    yield self.named((sort, key.text), about)

    def endings(self) -> Iterator[Entry]:
        if not self._needs_an_ending():
            last = f"“{capitalised(self.label(self.model.phases[-1]))}”" if self.model.phases else "set-up"
            text = f"A round is over when {last} ends, and the game after the last round."
            text = text if self._repeats() else f"The game is over when {last} ends."
            yield Entry("", text + " The game can also end sooner:" * bool(self.model.endings))
        for ending, (_, node) in zip(self.model.endings, maps(self.document, "end"), strict=True):
            words = [ending.about]
            if not ending.about:
                words += [f"When {self.phrases.condition(test)}."] if (test := node.get("when")) else []
                winners = written(node.get("winners"))
                said = {"me": "You win.", "nobody": "It is a draw."}.get(winners, f"The winner is {code(winners)}.")
                words.append(said * bool(winners))
            words.append("The game is lost, and scores 0." * flag(node, "lost"))
            yield self.named(("end", ending.name), " ".join(filter(None, words)))

    def scoring(self) -> Iterator[Entry]:
        if before := self.phrases.steps((section(self.document, "scoring") or self.document).get("before")):
            yield Entry("", "Before scoring:", before, ("scoring", "before"))
        yield from self.formulas("scoring", "parts")
        yield from self.formulas("scoring", "team_parts")
        if breaks := list(self.formulas("scoring", "tie_breaks")):
            opening = f"A tie goes to whoever has more of the following{', in order' * bool(breaks[1:])}."
            yield Entry("Ties", f"{opening} If it stands, the win is shared.", breaks, ("scoring", "tie_breaks"))
        elif self.model.parts and not self.model.cooperative and self.model.players > 1:
            yield Entry("Ties", "Equal scores share the win.")
        if ratings := sorted(self.model.ratings.items()):
            bands = [Entry("", f"From {counted(points, 'point')}: {words}") for points, words in ratings]
            yield Entry("Ratings", "", bands, ("scoring", "ratings"))

    def settings(self) -> Iterator[Entry]:
        for name in self.game.variants:
            yield self.named(("variants", name), self.phrases.about(self.game.spec.variants[name]) or "A variant.")
        for name, value in self.game.options.items():
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            entry = self.named(("options", name), self.model.abouts.get(f"options.{name}", ""))
            entry.term += f": {shown}"
            yield entry
