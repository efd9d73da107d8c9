"""What the games show, in plain sentences. All of a run's tests are one family, which Holm's method holds to 5%."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

from interpreter.compiler.beliefs.picks import Pick
from interpreter.playtest.sim import spread, statistics
from interpreter.playtest.sim.figures import HALFWAY, Key, Who, has_rivals, measure_names, who_text
from interpreter.playtest.sim.output import numbers
from interpreter.playtest.sim.output.numbers import with_interval
from interpreter.playtest.sim.plan import Plan
from interpreter.playtest.sim.rankings import Entry, Ranking
from interpreter.playtest.sim.statistics import Estimate, Sums
from interpreter.playtest.sim.summary import Results
from interpreter.playtest.sim.words import listed

_MOST_CHANGES, _MOST_CHOICES, _MOST_NAMED = 6, 3, 3
_SHARE_OF_PICKS = 0.2  # of the chance of a false finding, for the values of all choices together
_SORTS = {
    "mean_uses": "the use of {} actions",
    "ending_rate": "the share of {} endings",
    "mean_part": "the score for {} parts",
    "mean_lead": "the lead in points of {} players",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass(frozen=True)
class Claim:
    """That a figure of a version is not what is fair, or with `change`, not what it is in the first version."""

    results: Results
    key: Key
    change: bool


@dataclass(frozen=True)
class Findings:
    tests: int
    claims: tuple[Claim, ...]  # those that the games support
    fairness: list[str]
    changes: list[list[str]]  # for each compared version, or for a whole sweep
    outliers: frozenset[Entry]  # the values of choices whose takers fare unlike the others
    choices: list[str]

    @property
    def sentences(self) -> list[str]:
        return [*(sentence for group in self.changes for sentence in group), *self.fairness, *self.choices]

    @property
    def headlines(self) -> list[str]:
        """The sentences, with a long list of changes cut short."""
        lines = []
        for group in self.changes:
            more = len(group) - _MOST_CHANGES
            lines += [*group[:_MOST_CHANGES], f"{more} more figures change too."] if more > 1 else group
        more = len(self.choices) - _MOST_CHOICES
        choices = [*self.choices[:_MOST_CHOICES], f"Values stand out in {more} more choices."]
        return [*lines, *self.fairness, *(choices if more > 1 else self.choices)]

    def supports(self, results: Results, key: Key) -> bool:
        """Whether the change in this figure is more than chance."""
        return Claim(results, key, True) in self.claims


def find(plan: Plan, versions: list[Results]) -> Findings:
    base = versions[0]
    tests = [test for results in versions for test in _fairness_tests(results)]
    sampled = [each for each in versions[1:] if not (each.repeats and base.repeats)]
    tests += [(Claim(each, key, True), each.p_values[key]) for each in sampled for key in compared(base, each)]
    picks = list(_pick_tests(plan, versions))
    weights = _weights([claim for claim, _ in tests], plan.versions[0].trainings > 1)
    weight = _SHARE_OF_PICKS / (1 - _SHARE_OF_PICKS) * max(1, sum(weights)) / max(1, len(picks))
    stands = statistics.holm([p for _, p in (*tests, *picks)], weights + [weight] * len(picks))
    claims = tuple(claim for claim, _ in compress(tests, stands))
    outliers = frozenset(entry for entry, _ in compress(picks, stands[len(tests) :]))
    unfair, changed = [claim for claim in claims if not claim.change], [claim for claim in claims if claim.change]
    fairness = [_unfairness(claim, base) for claim in unfair if not _said_already(claim, unfair, base)]
    if plan.sweep:
        changes = [list(_trends(base, changed))]
    else:
        changes = [list(_changes(base, [claim for claim in changed if claim.results is each])) for each in versions[1:]]
    choices = [
        _outliers(ranking, outliers, None if each is base else each.version.label)
        for each in versions
        for ranking in telling_first(each.rankings, outliers)
        if outliers.intersection(ranking.entries)
    ]
    return Findings(len(tests) + len(picks), claims, fairness, changes, outliers, choices)


def _weights(claims: list[Claim], are_trained: bool) -> list[float]:
    """The weights for Holm's method. Tests on a few trainings have little power, so wins and scores then get half."""
    are_main = [are_trained and claim.key.figure in ("win_rate", "team_win_rate", "mean_score") for claim in claims]
    main = max(1.0, are_main.count(False) / max(1, sum(are_main)))
    return [main if is_main else 1.0 for is_main in are_main]


def _pick_tests(plan: Plan, versions: list[Results]) -> Iterator[tuple[Entry, float]]:
    """A comparison asks what a change does, so there only the values that it adds are tested."""
    several = len(versions) > 1
    old = set(versions[0].version.game.compiled.beliefs.picks.all) if several else set()
    for results in () if plan.sweep else versions:
        for ranking in () if results.repeats else results.rankings:
            for entry in ranking.entries:
                if entry.p_value is not None and Pick(ranking.action, ranking.choice, entry.value) not in old:
                    yield entry, entry.p_value


def telling_first(rankings: list[Ranking], outliers: frozenset[Entry]) -> list[Ranking]:
    """Those with the surest outlier first, and then those that are most often chosen from."""

    def rank(ranking: Ranking) -> tuple[float, int]:
        return min((each.p_value or 0 for each in ranking.entries if each in outliers), default=1), -ranking.takes

    return sorted(rankings, key=rank)


def _outliers(ranking: Ranking, outliers: frozenset[Entry], label: str | None) -> str:
    """One sentence for a choice, however many of its values stand out."""
    found = [each for each in ranking.entries if each in outliers]
    better = [each for each in found if ranking.is_above(each)]
    worse = [each for each in reversed(found) if each not in better]
    verb, sides = "win" if ranking.kind == "rate" else "score", []
    for side, word in ((better, "better"), (worse, "worse")):
        if side:
            names = listed([f"'{each.label}'" for each in side], _MOST_NAMED, "or")
            who = "they" if len(side) == 1 else f"with '{side[0].label}' they"
            sides.append(f"who take {names} do {word}: {who} {verb} {with_interval(side[0].result, ranking.kind)}")
    opening = f"With {label}, in" if label else "In"
    return f"{opening} '{ranking.title}', those {'. Those '.join(sides)}. {typical(ranking)}"


def typical(ranking: Ranking) -> str:
    """A sentence that gives the median value's result, as a baseline."""
    usual = [each for each in ranking.entries if each.is_usual]
    if len(usual) < 2:
        return ""
    other = usual[len(usual) // 2]
    figure = numbers.value(other.result, ranking.kind)
    return f"With '{other.label}' it is {figure}." if len(usual) == 2 else f"The median value gives {figure}."


def compared(base: Results, other: Results) -> list[Key]:
    """The figures whose change is tested and shown: those that neither repeat another nor differ by definition."""
    game, same_table = other.version.game, base.version.game.players == other.version.game.players

    def telling(key: Key) -> bool:
        if key.figure in ("action_rate", "rating_rate", "mean_margin", "mean_standing"):
            return False
        if key.figure == "leader_win_rate":
            return key.name == str(HALFWAY) and same_table
        if key.who is not None:
            repeats = isinstance(key.who, str) and not other.version.rotate and other.version.agents.count(key.who) == 1
            draws = any(each.tally.sums.get(Key("draw_rate"), Sums()).x for each in (base, other))
            mirrors = game.players == 2 and key.who == 1 and (key.figure == "mean_lead" or not draws)
            return (
                key.figure in ("win_rate", "mean_lead") and same_table and has_rivals(game) and not (repeats or mirrors)
            )
        if key.figure in ("mean_score", "mean_part"):
            return len(game.model.parts) > (key.figure == "mean_part")
        return key.figure != "ending_rate" or bool(game.model.endings or base.version.game.model.endings)

    def occurs(key: Key) -> bool:
        return other.figures[key].kind != "rate" or bool(base.estimates[key].value or other.estimates[key].value)

    return [key for key in other.changes if telling(key) and occurs(key)]


def fair_rate(results: Results) -> float:
    """What each seat would win if all were equal: the mean of the seats, which is less if there are draws."""
    wins = [results.tally.sums[Key("win_rate", who=seat)] for seat in range(results.version.game.players)]
    return sum(each.x for each in wins) / sum(each.w for each in wins)


def _fairness_tests(results: Results) -> Iterator[tuple[Claim, float]]:
    version, sums = results.version, results.tally.sums
    players = version.game.players
    if not has_rivals(version.game) or not results.tally.finished or results.repeats:
        return
    # Unless they rotate, what a seat wins cannot be told from what its agent wins.
    seats: list[Who] = list(range(players)) if version.rotate or not version.mixed else []
    agents: list[Who] = list(dict.fromkeys(version.agents)) if version.mixed else []
    decided = results.tally.finished - sums[Key("draw_rate")].x
    fair = fair_rate(results) * results.tally.finished / max(1, decided)
    has_partners = fair * players > 1 + 1e-9
    for group in (seats, agents):
        for figure in ("win_rate", "mean_lead"):
            keys = [key for who in group if (key := Key(figure, who=who)) in sums]
            if len(keys) == 2:  # each is the other's mirror, so they are one test
                sign = -1 if figure == "mean_lead" and version.game.model.lowest_wins else 1
                keys = [max(keys, key=lambda key: sign * results.estimates[key].value)]
            for key in keys:
                held = version.agents.count(key.who) if isinstance(key.who, str) else 1
                trained = version.trainings > 1
                least = spread.p_of_gap(_bias(results, key), results.tally.groups(key)) if trained else 0.0
                if figure == "mean_lead":
                    yield Claim(results, key, False), max(least, statistics.p_of_zero(sums[key]))
                elif decided and fair < 1 - 1e-9:
                    held = 1 if has_partners else held  # an agent's seats may then win together, so take their mean
                    wins = sums[key].x * held * results.tally.finished / sums[key].w
                    yield Claim(results, key, False), max(least, statistics.p_of_share(wins, decided, held * fair))


def _said_already(claim: Claim, claims: list[Claim], base: Results) -> bool:
    """A lead in points goes without saying beside a lead in wins, as does a bias that a change leaves in place."""
    results, key = claim.results, claim.key
    wins = Claim(results, key._replace(figure="win_rate"), False)
    if key != wins.key and wins in claims:
        better = (results.estimates[key].value < 0) == results.version.game.model.lowest_wins
        if better == (_bias(results, wins.key) > 0):
            return True
    return results is not base and Claim(base, key, False) in claims and _bias(results, key) * _bias(base, key) > 0


def _bias(results: Results, key: Key) -> float:
    return results.estimates[key].value - (fair_rate(results) if key.figure == "win_rate" else 0)


def _unfairness(claim: Claim, base: Results) -> str:
    results, key = claim.results, claim.key
    version, who = results.version, key.who
    if isinstance(who, int):
        name = f"the {_ORDINALS[who]} seat" if who < len(_ORDINALS) else f"seat P{who + 1}"
    else:
        seats = [f"P{seat + 1}" for seat, agent in enumerate(version.agents) if agent == who]
        name = f"the agent {who}" if version.rotate else f"the agent {who}, as {' and '.join(seats)},"
    if key.figure == "win_rate":
        fair = f"{100 * fair_rate(results):.{1 if abs(_bias(results, key)) > 0.002 else 3}f}".removesuffix(".0")
        each = " in each of its seats" if isinstance(who, str) and version.agents.count(who) > 1 else ""
        drawn = " once draws are allowed for" if results.estimates[Key("draw_rate")].value else ""
        text = f"{name} wins {with_interval(results.estimates[key], 'rate')}{each}, against a fair {fair}%{drawn}."
    else:
        lead = results.estimates[key]
        if lead.value < 0 and lead.low is not None and lead.high is not None:
            lead = Estimate(-lead.value, -lead.high, -lead.low)
        side = "above" if results.estimates[key].value > 0 else "below"
        text = f"{name} scores {with_interval(lead, 'mean')} {side} the mean of the table."
    return _capital(text) if results is base else f"With {version.label}, {text}"


def _changes(base: Results, claims: list[Claim]) -> Iterator[str]:
    """A sentence for each claim, but only one for many of a sort, which names the surest."""
    sorts: dict[str, list[Claim]] = {}
    for claim in claims:
        key = claim.key
        if key.figure == "measure":
            label = claim.results.figures[key].label.partition(": ")[0].replace("{}", "")
            sort = f"the measure '{label}' for {{}} values" if measure_names(key.name)[1:] else str(key)
        else:
            sort = _SORTS.get(key.figure, str(key))
        sorts.setdefault(sort, []).append(claim)
    for sort, alike in sorts.items():
        if len(alike) <= _MOST_NAMED:
            yield from (_change(base, claim) for claim in alike)
            continue
        results, moves = alike[0].results, []
        for key in sorted((claim.key for claim in alike), key=results.p_values.__getitem__):
            figure = results.figures[key]
            before, after = (numbers.value(each.estimates[key], figure.kind) for each in (base, results))
            name = figure.label.partition(": ")[2] if key.figure == "measure" else figure.label
            name = f"'{name}'" if key.who is None else who_text(key.who)
            moves.append(f"{name} from {before} to {after}")
        subject = sort.replace("{}", str(len(alike)))
        yield f"With {results.version.label}, {subject} changes: {listed(moves, _MOST_NAMED)}."


def _change(base: Results, claim: Claim) -> str:
    results, key = claim.results, claim.key
    figure, change = results.figures[key], results.changes[key]
    before, after = (numbers.value(each.estimates[key], figure.kind) for each in (base, results))
    size = with_interval(change, figure.kind, change=True)
    verb = "rises" if change.value > 0 else "falls"
    return f"With {results.version.label}, {figure.subject} {verb} from {before} to {after}: {size}."


def _trends(base: Results, claims: list[Claim]) -> Iterator[str]:
    """One sentence for each figure, however many values of a sweep change it."""
    for key, figure in base.figures.items():
        moved = sorted((c.results for c in claims if c.key == key), key=lambda each: each.changes[key].value)
        ends = [("falls", each) for each in moved[:1] if each.changes[key].value < 0]
        ends += [("rises", each) for each in moved[-1:] if each.changes[key].value > 0]
        if ends:
            ways = ", and ".join(
                f"{verb} to {numbers.value(each.estimates[key], figure.kind)} with {each.version.label}"
                for verb, each in ends
            )
            now = numbers.value(base.estimates[key], figure.kind)
            yield _capital(f"{figure.subject} is {now} with {base.version.label}. It {ways}.")


def _capital(text: str) -> str:
    return f"T{text[1:]}" if text.startswith("the ") else f"S{text[1:]}" if text.startswith("seat ") else text
