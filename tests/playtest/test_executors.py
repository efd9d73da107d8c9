import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are shared out only where workers can be forked")

# In a process of its own, since other tests leave threads behind, and beside those nothing is forked.
PROGRAM = """
import json, os, signal
from interpreter.playtest.executors import side_by_side
parent = os.getpid()
def elsewhere(): return os.getpid() != parent
print(json.dumps(list(side_by_side(%s, 2))))
"""


def results(jobs):
    done = subprocess.run([sys.executable, "-c", PROGRAM % jobs], capture_output=True, check=True, timeout=120)
    return json.loads(done.stdout)


def test_jobs_run_elsewhere_and_their_results_come_in_order():
    assert results("[lambda n=n: (n, elsewhere()) for n in range(6)]") == [[n, True] for n in range(6)]


def test_what_a_killed_worker_leaves_undone_is_done_here():
    fatal = "lambda: os.kill(os.getpid(), signal.SIGKILL) if elsewhere() else 2"
    assert results(f"[lambda: 1, {fatal}, lambda: 3]") == [1, 2, 3]
