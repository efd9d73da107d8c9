import os
import signal
import sys
import threading

import pytest

from interpreter.playtest.executors import side_by_side

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are shared out only where workers can be forked")


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """Other tests leave idle threads behind."""
    monkeypatch.setattr(threading, "active_count", lambda: 1)


def test_jobs_run_elsewhere_and_their_results_come_in_order():
    results = list(side_by_side([lambda n=n: (n, os.getpid()) for n in range(6)], 2))
    assert [n for n, _ in results] == list(range(6))
    assert os.getpid() not in {pid for _, pid in results}


def test_what_a_killed_worker_leaves_undone_is_done_here():
    here = os.getpid()

    def fatal_elsewhere():
        return "done" if os.getpid() == here else os.kill(os.getpid(), signal.SIGKILL)

    assert list(side_by_side([lambda: 1, fatal_elsewhere, lambda: 3], 2)) == [1, "done", 3]
