import gc
import os
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import settings

from interpreter.engine.loading import Loaded
from interpreter.wasm.host import brief_runs
from tests.shared_games import load_once

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # as the command line does, since compiling makes many objects that last


def pytest_collection_modifyitems(items):
    """The longest files go first, so that the workers finish together."""
    items.sort(key=lambda item: item.path.name not in ("test_browser.py", "test_playing.py", "test_pages.py"))


def pytest_sessionfinish():
    gc.freeze()  # or a worker is interrupted for taking too long over its last collections


@pytest.fixture(autouse=True)
def compiling_quickly(request, monkeypatch):
    """Most games here are played for a moment. The tests of the compiler itself get what users get."""
    if request.path.parent.name in ("adapters", "agents", "api", "cli", "conformance", "engine", "games", "sim", "web"):
        monkeypatch.setattr(Loaded, "__init__", load_once)
    with nullcontext() if request.path.parent.name in ("compiler", "runtime", "wasm") else brief_runs():
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test files, which lies beside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test files are not in ../shared")
    return folder


@pytest.fixture(scope="session", autouse=True)
def cache_of_players(tmp_path_factory):
    """Learned players are cached apart from the user's own, in one folder for all the workers of a run."""
    folder = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "RULES_RUN_CACHE", str((folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "cache")
        )
        yield
