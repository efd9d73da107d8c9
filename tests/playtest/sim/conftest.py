import json
from types import SimpleNamespace

import pytest

from interpreter.cli import rules

DICE = """\
format: 1
name: Dice
players: {min: 1, max: 4, default: 3}
options:
  head_start: {default: 0, min: 0, max: 6, about: Points that the first seat begins with.}
  unread: {default: 0, min: 0, max: 9}
  risky: {default: false}
components:
  variables:
    die: {type: 1..6}
    total: {type: 0..6, per: Player}
    dropped: {type: 0..0}
phases:
  playing:
    turns: clockwise
    turns_each: 1
    actions: [throw, pass, cheat]
actions:
  throw:
    do:
      - roll: die
      - set: total[me] = die
      - if: die > total[me]
        then:
          - say: impossible
      - if: risky and die == 6
        then:
          - set: dropped += die
  pass: {}
  cheat:
    when: total[me] > 0
end:
  miracle:
    when: total[me] > die + 5
scoring:
  parts:
    pips: total[me]
    gift: head_start if me == P1 else 0
measures:
  half: total[me] / 2
  six: any(total[player] == 6 for player in Player)
  scorers: count(total[player] > 0 for player in Player)
strategies:
  eager:
    - do: throw
  idle:
    - do: pass
variants:
  for_two:
    about: Only two may play.
    players: {min: 2, max: 2}
"""


@pytest.fixture
def dice(tmp_path, monkeypatch):
    """A fair game of one throw each, as dice.yaml in the working folder."""
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "dice.yaml").write_text(DICE)
    return path


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            rules([str(each) for each in arguments])
        out, err = capsys.readouterr()
        result = SimpleNamespace(status=stop.value.code, out=out, err=err)
        result.json = json.loads(out) if "--json" in arguments and out else None
        return result

    return run


@pytest.fixture
def sim(command):
    """`rules sim`, in this process unless told otherwise."""
    return lambda *given: command("sim", *given, *([] if {"--workers", "--cluster"} & {*given} else ["--workers", 1]))
