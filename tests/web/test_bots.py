"""Bots at the table."""

import asyncio
import threading

from interpreter.agents.learned import schedule
from interpreter.web import bots
from tests.web.serving import client_for, sit


def test_a_searching_bot_answers_from_a_process_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "decide", None)  # so that it cannot think in this one
    with client_for("tic_tac_toe", tmp_path) as client:
        me = sit(client, "tic_tac_toe", [None, "search"])[0]
        me.play("mark a1")
        table = me.wait(lambda table: table["moves"] or table["fault"])
        assert (table["decisions"], table["fault"]) == (2, None)


def test_a_thinking_bot_holds_up_no_table_and_its_move_is_dropped_after_an_undo(tmp_path, monkeypatch):
    thinking, may_answer, decide = threading.Event(), threading.Event(), bots.decide

    def slow_at_first(agent, state, seed):
        if not thinking.is_set():
            thinking.set()
            may_answer.wait(60)
        return decide(agent, state, seed)

    monkeypatch.setattr(bots, "decide", slow_at_first)
    with client_for("tic_tac_toe", tmp_path) as client:
        me = sit(client, "tic_tac_toe", [None, "random"])[0]
        me.play("mark a1")
        assert thinking.wait(60)
        sit(client, "tic_tac_toe", ["random", "random"]).spectator.wait(lambda table: table["view"]["over"])
        assert me.look()["decisions"] == 1
        assert me.post("undo").status_code == 200
        me.play("mark b2")
        may_answer.set()
        marks = me.wait(lambda table: table["moves"])["view"]["variables"]
    assert (marks["marked_by[b2]"], sorted(filter(None, marks.values()))) == ("P1", ["P1", "P2"])


def test_tables_share_one_training_which_holds_up_no_other_table(tmp_path, monkeypatch):
    monkeypatch.setenv("RULES_RUN_CACHE", str(tmp_path / "cache"))
    may_finish, jobs = threading.Event(), []

    async def apart(thinkers, agent, job):
        jobs.append(job)
        await asyncio.to_thread(may_finish.wait, 60)
        return schedule.learn(job.args[0], 0, 20_000_000)

    monkeypatch.setattr(bots.Thinkers, "_apart", apart)
    with client_for("tic_tac_toe", tmp_path) as client:
        seats = [sit(client, "tic_tac_toe", ["learned", None])[1] for _ in range(2)]
        sit(client, "tic_tac_toe", ["random", "random"]).spectator.wait(lambda table: table["view"]["over"])
        assert seats[0].look()["is_learning"]
        may_finish.set()
        assert [seat.wait(lambda table: table["moves"])["is_learning"] for seat in seats] == [False, False]
    assert len(jobs) == 1
