"""From a chain of files to a `Spec`, which gives the merged document for any choice of variants."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError
from interpreter.spec import blame
from interpreter.spec.abouts import lift_abouts
from interpreter.spec.faults import Damage, Fault
from interpreter.spec.files import chain, locate
from interpreter.spec.merge import idle_changes, merge, overlay, without
from interpreter.spec.nodes import Mapping, Scalar, plain
from interpreter.spec.reader import read_yaml
from interpreter.spec.rows import sheet_rows
from interpreter.spec.structure import file_faults, game_faults
from interpreter.spec.text import tidy
from interpreter.spec.variants import changes, disagreements, in_order, include_faults, variants_of

_MENDINGS = 6  # passes of validation and pruning, since mending one fault may expose another


class Spec:
    """A game's rules as written: one file, merged with those that it extends.

    `reference` is the shipped game's name or the path, `sources` holds the file and then those that it extends,
    and `warnings` is what looked wrong in their YAML.
    """

    def __init__(self, reference: str, sources: tuple[Source, ...], root: Mapping, damage: Damage) -> None:
        self.reference = reference
        self.sources = sources
        self.variants = variants_of(root)
        self.warnings = tuple(found for found in damage.diagnostics if found.severity == "warning")
        self._root = root
        self._documents: dict[tuple[str, ...], Mapping] = {(): root}

    @property
    def files(self) -> tuple[Source, ...]:
        """The sources, each followed by its sheets."""
        return _files(self.sources)

    def __repr__(self) -> str:
        return f"<Spec {self.reference}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Spec.from_bundle, (self.bundle(),)

    @cached_property
    def hash(self) -> str:
        """A digest of the merged rules. Comments, encoding, line ends, examples and display do not change it."""
        rules = plain(without(self._root, "examples", "display"), inherited=True)
        for variant in rules.get("variants", {}).values():
            variant.pop("display", None)
        return hashlib.sha256(json.dumps(sorted(rules.items())).encode()).hexdigest()

    def document(self, variants: Iterable[str] = ()) -> Mapping:
        """The rules with these variants, and those that they include, in whatever order they are named.

        Raises SpecError if two of them disagree, or if the result is not a whole game.
        """
        names = tuple(in_order(self.variants, variants))
        if names not in self._documents:
            self._documents[names] = self._with(list(names))
        return self._documents[names]

    def _with(self, names: list[str]) -> Mapping:
        if clash := next(disagreements(self.variants, names), None):
            raise SpecError(clash)
        document, problems = self._root, []
        for name in names:
            document, misplaced = overlay(document, changes(self.variants[name]))
            problems += misplaced
        with_display = any(self.variants[name].get("display") for name in names)
        problems += [fault.diagnostic for fault in game_faults(document, with_display=with_display)]
        if problems:
            raise SpecError(*problems)
        return document

    def changes(self, variants: Iterable[str] = ()) -> list[blame.Change]:
        """What the house rules among the sources change, the nearest first, leaving out variants not in play."""
        return [each for each in self._changes if each.variant in (None, *in_order(self.variants, variants))]

    def blamed(self, found: Diagnostic, variants: Iterable[str] = ()) -> Diagnostic:
        """A finding with a note on the line of a house rule that may have caused it, if it lies in inherited text."""
        return blame.with_blame(found, self.changes(variants), self._played(variants), self._root)

    def culprit(self, found: Diagnostic) -> Span | None:
        """The house rule's key that `blamed` named in this finding's notes, if any."""
        return next(
            (each.key.span for each in self._changes for note in found.notes if note.startswith(f"{each.key.span} ")),
            None,
        )

    def overwritten(self, variants: Iterable[str]) -> list[Diagnostic]:
        """A warning for each list that a house rule changes, and that one of these variants then writes anew."""
        return [warning for _, warning in blame.overwritten(self.changes(variants), self._played(variants))]

    def _played(self, variants: Iterable[str]) -> dict[str, Mapping]:
        return {name: self.variants[name] for name in in_order(self.variants, variants)}

    @cached_property
    def _changes(self) -> list[blame.Change]:
        bases = ((source, _assemble(self.sources[at + 1 :])[0]) for at, source in enumerate(self.sources[:-1]))
        return [each for source, base in bases for each in blame.changes_in(read_yaml(source).root, base)]

    def bundle(self) -> dict[str, Any]:
        """Everything that `from_bundle` needs, ready for JSON."""
        return {"reference": self.reference, "sources": [_packed(source) for source in self.sources]}

    @staticmethod
    def from_bundle(bundle: dict[str, Any]) -> "Spec":
        """The spec that was bundled. No file is touched."""
        return spec_from(bundle["reference"], tuple(map(_unpacked, bundle["sources"])))


def _packed(source: Source) -> dict[str, Any]:
    sheets = {"sheets": {name: _packed(sheet) for name, sheet in source.sheets}} if source.sheets else {}
    return {"name": source.name, "text": source.text, **sheets}


def _unpacked(packed: dict[str, Any]) -> Source:
    sheets = tuple((name, tidy(each["text"], each["name"])) for name, each in packed.get("sheets", {}).items())
    return replace(tidy(packed["text"], packed["name"]), sheets=sheets)


def _files(sources: tuple[Source, ...]) -> tuple[Source, ...]:
    return tuple(each for source in sources for each in (source, *dict(source.sheets).values()))


def read_spec(spec: str | os.PathLike[str]) -> Spec:
    """Load a path, or the shipped game of that name. Raises SpecError, or SpecNotFound if it is neither."""
    found = locate(spec)
    return spec_from(found.reference, chain(found.source))


def parse_spec(text: str, name: str = "<spec>") -> Spec:
    """Load a spec from its text. A path in `extends` starts from the folder of `name`."""
    return spec_from(name, chain(tidy(text, name)))


def salvage_spec(spec: str | os.PathLike[str]) -> tuple[Spec | None, Damage]:
    """As much of a spec as can be trusted, and what is wrong with the rest. Raises SpecNotFound only."""
    try:
        found = locate(spec)
        sources = chain(found.source)
    except SpecError as error:
        if type(error) is not SpecError:
            raise
        return None, Damage(list(error.diagnostics))
    root, damage = _assemble(sources)
    return None if root is None else Spec(found.reference, sources, root, damage), damage


def spec_from(reference: str, sources: tuple[Source, ...]) -> Spec:
    """The spec that a file and those that it extends make. Raises SpecError."""
    root, damage = _assemble(sources)
    if root is None or damage.errors:
        raise SpecError(*damage.errors)
    return Spec(reference, sources, root, damage)


@lru_cache(maxsize=32)
def _assemble(sources: tuple[Source, ...]) -> tuple[Mapping | None, Damage]:
    damage = Damage()
    root = _merged(sources, damage)
    order = {source: index for index, source in enumerate(_files(sources))}
    damage.diagnostics = sorted(dict.fromkeys(damage.diagnostics), key=lambda d: (order[d.span.source], d.span.start))
    return root, damage


def _merged(sources: tuple[Source, ...], damage: Damage) -> Mapping | None:
    root: Mapping | None = None
    for source in reversed(sources):
        file = _sound_part(source, damage)
        if file is None or (root is None and ("extends" in file.entries or ("extends",) in damage.pruned)):
            if file is not None and not damage.errors:
                message = "the spec that this one extends is missing"
                damage.diagnostics.append(Diagnostic("bad-extends", message, file.keys["extends"].span))
            return None
        base = root and without(root, "examples")
        rows, file = sheet_rows(lift_abouts(file), base, damage)
        base = merge(base, rows) if rows else base
        file = _report(file, _idle_changes(file, base), damage)
        root, misplaced = overlay(base, file)
        if ("phases",) not in damage.gapped and () not in damage.gapped:
            damage.diagnostics += misplaced
    if root is None:
        return None
    root = _report(root, list(include_faults(root)), damage)
    return _until_sound(root, lambda game: game_faults(game, with_display=len(sources) > 1), damage)


def _sound_part(source: Source, damage: Damage) -> Mapping | None:
    reading = read_yaml(source)
    damage.diagnostics += reading.remarks
    for trail, node in reading.repeated:
        damage.lose(trail, node)
    return _until_sound(_report(reading.root, list(reading.faults), damage), file_faults, damage)


def _idle_changes(file: Mapping, base: Mapping | None) -> list[Fault]:
    faults = list(idle_changes(file, [base]))
    # A variant may remove what the game has, or what any variant adds.
    variants = [*variants_of(base).values(), *variants_of(file).values()]
    added = [merge(None, variant) for variant in variants]
    for name, variant in variants_of(file).items():
        faults += idle_changes(variant, [base, file, *added], ("variants", name))
    return faults


def _report(root: Mapping, faults: list[Fault], damage: Damage) -> Mapping:
    """Note each fault that does not follow from an earlier one, and set them all aside."""
    spoilt = set()
    for fault in faults:
        follows = fault.diagnostic.code in ("nothing-to-remove", "bad-include") and damage.pruned
        if fault.trail not in spoilt and not follows:
            damage.diagnostics.append(fault.diagnostic)
        spoilt.add(fault.trail)
    return damage.mend(root, faults) if faults else root


def _until_sound(root: Mapping, find: Callable[[Mapping], list[Fault]], damage: Damage) -> Mapping | None:
    for _ in range(_MENDINGS):
        faults = find(root)
        if not faults:
            return root
        for fault in faults:
            lacking = fault.diagnostic.code == "missing-key" or "cannot be empty" in fault.diagnostic.message
            if not (lacking and fault.trail in damage.gapped):
                damage.diagnostics.append(fault.diagnostic)
        root = damage.mend(root, faults)
        if any(not fault.trail for fault in faults):
            stand_ins = [name for name in ("format", "name") if name not in root.entries]
            if not stand_ins:
                return None
            for name in stand_ins:
                one = Scalar(1, "1", root.span)
                root = Mapping({**root.entries, name: one}, {**root.keys, name: one}, root.span)
            damage.gapped.add(())
    return None
