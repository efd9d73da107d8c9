"""The summary as JSON. It holds no timing, and nothing that depends on the workers."""

from __future__ import annotations

from dataclasses import asdict

from interpreter.engine.json_text import Json
from interpreter.playtest.sim.figures import Key, Who
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.rankings import Ranking
from interpreter.playtest.sim.skill import Ladder
from interpreter.playtest.sim.statistics import Estimate
from interpreter.playtest.sim.summary import Results


def as_json(account: Account) -> Json:
    plan = account.run.plan
    sweep = [{"value": value, "version": plan.versions[at].label} for value, at in plan.sweep]
    return {
        **_version(account, account.base),
        "seed": plan.versions[0].seed,
        "complete": account.run.played == plan.games,
        "findings": account.findings.sentences,
        "remarks": list(account.remarks()),
        "warnings": [{"message": each, "command": account.cautions.command} for each in account.cautions.sentences],
        "comparisons": [_comparison(account, other) for other in account.versions[1:]],
        "sweep": {"option": plan.swept, "values": sweep} if sweep else None,
        "expectations": [asdict(verdict) for verdict in account.verdicts],
    }


def _version(account: Account, results: Results) -> Json:
    version, tally = results.version, results.tally
    game, agents = version.game, list(dict.fromkeys(version.agents))
    seated = [",".join(agents)] * game.players if version.rotate else version.agents
    return {
        "version": version.label,
        "game": game.name,
        "players": game.players,
        "variants": list(game.variants),
        "options": game.options,
        "trainings": len(version.training_seeds),
        "games": tally.finished,
        "faulted": results.faulted,
        **_flat(results, "mean_decisions", None),
        "seats": [_player(results, name, seat) for seat, name in enumerate(seated)],
        "agents": [_player(results, name, name) for name in agents if version.mixed],
        "figures": {str(key): _estimate(results.estimates.get(key)) for key in results.figures},
        "choices": [_ranking(account, each) for each in results.rankings],
        "skill": next((_contests(each) for each in account.ladders if each.version is version), None),
        "coverage": {
            "rules": results.coverage.rules,
            "never": [
                {"kind": g.kind, "name": g.name, "file": g.span.file, "line": g.span.line, "message": g.sentence}
                for g in results.coverage.gaps
            ],
        },
        "faults": [
            {**asdict(each.fault), "measure": each.measure, "games": each.games, "command": version.command(each.first)}
            for each in tally.faults.values()
        ],
    }


def _ranking(account: Account, ranking: Ranking) -> Json:
    values = [
        {
            "value": each.value,
            "offered": each.offers,
            "taken": each.takes,
            "result": _estimate(each.result),
            "finding": each in account.findings.outliers,
        }
        for each in ranking.entries
    ]
    result = "win_rate" if ranking.kind == "rate" else "mean_score"
    return {"action": ranking.action, "choice": ranking.choice, "result": result, "values": values}


def _contests(ladder: Ladder) -> list[Json]:
    figure = "win_rate" if ladder.kind == "rate" else "mean_score"
    return [
        {"agent": each.player, "against": each.others, "games": each.games, figure: _estimate(each.result)}
        for each in ladder.contests
    ]


def _player(results: Results, name: str, who: Who) -> Json:
    return {"agent": name, **_flat(results, "win_rate", who), **_flat(results, "mean_score", who)}


def _flat(results: Results, figure: str, who: Who) -> Json:
    found = _estimate(results.estimates.get(Key(figure, who=who)))
    return {figure: found["value"], f"{figure}_interval": found["interval"]}


def _estimate(estimate: Estimate | None) -> Json:
    if estimate is None or estimate.low is None or estimate.high is None:
        return {"value": estimate and estimate.value, "interval": None}
    # The last digits come from the platform's logarithms, and would differ from one machine to the next.
    low, high = (float(f"{bound:.8g}") for bound in (estimate.low, estimate.high))
    return {"value": estimate.value, "interval": [min(low, estimate.value), max(high, estimate.value)]}


def _comparison(account: Account, other: Results) -> Json:
    changes = {
        str(key): {**_estimate(change), "finding": account.findings.supports(other, key)}
        for key, change in other.changes.items()
    }
    return {**_version(account, other), "unchanged_games": other.tally.unchanged, "changes": changes}
