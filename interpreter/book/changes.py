"""Marking what a house rule changes, against the game that it is built on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from interpreter.book.chapters import chapters
from interpreter.book.parts import Chapter, Entry, code, written
from interpreter.book.phrases import Phrases
from interpreter.diagnostics import SpecError
from interpreter.engine import Rules
from interpreter.knowledge.wording import capitalised
from interpreter.language.settings import SettingError, choose_options, player_range
from interpreter.spec import Mapping, Node
from interpreter.spec.loader import spec_from
from interpreter.spec.lookup import entries
from interpreter.spec.merge import without
from interpreter.spec.nodes import plain
from interpreter.spec.reader import bare_name


def marked(game: Rules, ours: list[Chapter]) -> list[Chapter]:
    """The chapters with their marks, after one that gathers all the changes."""
    if not (base := _base(game)):
        return ours
    theirs = {chapter.title: chapter for chapter in chapters(base)}
    gathered: list[Entry] = []
    if game.model.about != base.model.about and "Aim" in theirs and ours[0].title == "Aim":
        # A house rule's own `about` says what it changes, and the aim is still that of the game.
        gathered.append(Entry("", game.model.about))
        ours[0].entries[0].text = ours[0].entries[0].text.replace(game.model.about, base.model.about, 1)
    for chapter in ours:
        older = theirs.pop(chapter.title, None)
        before = {entry.path or entry.term or entry.text: entry for entry in (older.entries if older else ())}
        for entry in chapter.entries:
            old = before.pop(entry.path or entry.term or entry.text, None)
            is_reworded = old is None or old.as_json() != entry.as_json()
            if is_reworded or _rule(base, entry.path) != _rule(game, entry.path):
                entry.mark = "changed" if old or not entry.term or _node(base, entry.path) else "new"
                steps = entry.steps if is_reworded else _without_words(game, entry.path)
                gathered.append(Entry(entry.term or chapter.title, entry.text, steps, entry.path, entry.mark))
        gathered += [Entry(old.term, old.text, mark="removed") for old in before.values() if old.term]
    gathered += [Entry(old.term, old.text, mark="removed") for left in theirs.values() for old in left.entries]
    gathered += _definitions(base, game, {entry.path for entry in gathered})
    nothing = [Entry("", "Nothing, with these settings.")]
    return [Chapter(f"What differs from {base.name}", gathered or nothing), *ours]


def _base(game: Rules) -> Rules | None:
    """The game that a house rule is built on, with the same settings as far as it has them."""
    sources = game.spec.sources
    if len(sources) > 1:
        with suppress(SpecError, SettingError):
            spec = spec_from(sources[-1].name, sources[-1:])
            variants = [name for name in game.variants if name in spec.variants]
            allowed = player_range(spec.document(variants))
            players = max(allowed.low, min(game.players, allowed.high))
            usual = choose_options(game.document, {})
            base = Rules(spec, players, variants)
            chosen = {
                name: value for name, value in game.options.items() if value != usual[name] and name in base.options
            }
            with suppress(SpecError, SettingError):
                return Rules(spec, players, variants, chosen) if chosen else base
            return base
    return None


def _node(game: Rules, path: tuple[str, ...]) -> Node | None:
    if not path:
        return None
    siblings = entries(game.document, *path[:-1])
    return next((node for key, node in siblings if bare_name(key.text) == bare_name(path[-1])), None)


def _rule(game: Rules, path: tuple[str, ...]) -> Any:
    node = _node(game, path)
    return node and plain(node, inherited=True)


def _without_words(game: Rules, path: tuple[str, ...]) -> list[Entry]:
    """A rule that has changed while its words have not, as it now stands."""
    node = _node(game, path)
    if path[:1] == ("actions",) and isinstance(node, Mapping):
        words, steps = Phrases(game).action(without(node, "about"))
        rules = [Entry("", words)] * bool(words) + steps
    else:
        rules = [Entry("", f"{key.text}: {code(written(each))}") for key, each in entries(node) if key.text != "about"]
    return [Entry("", "These words are the old ones. The rule is now:", rules or [Entry("", code(written(node)))])]


def _definitions(base: Rules, game: Rules, told: set[tuple[str, ...]]) -> Iterator[Entry]:
    """The terms and procedures that differ, though they have no entry of their own."""
    now, before = Phrases(game), Phrases(base)
    for sort in ("terms", "procedures"):
        for key, node in entries(game.document, sort):
            path = (sort, key.text)
            if path not in told and _rule(base, path) != _rule(game, path):
                old, term = _node(base, path), capitalised(now.label(key.text))
                if sort == "procedures":
                    yield Entry(term, "", now.steps(node), path, "changed" if old else "new")
                else:
                    was = f", in place of {before.value(written(old))}" if old else ""
                    yield Entry(term, f"{now.value(written(node))}{was}.", [], path, "changed" if old else "new")
