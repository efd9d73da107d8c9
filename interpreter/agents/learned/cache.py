"""The default players, which are trained on first use and then kept in the user's cache folder."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from platformdirs import user_cache_path

from interpreter.agents.learned import files, schedule
from interpreter.agents.learned.schedule import Player, Watcher
from interpreter.engine import Rules
from interpreter.progress import showing_progress

_LOADED: WeakKeyDictionary[Rules, dict[Path, Player]] = WeakKeyDictionary()  # in case the folder is read-only


def cache_path(game: Rules, seed: int) -> Path:
    folder = Path(os.environ.get("RULES_RUN_CACHE") or user_cache_path("rules-run", appauthor=False))
    key = json.dumps([files.settings_of(game), seed, schedule.DEFAULT_WORK, schedule.METHOD], sort_keys=True)
    return folder / "players" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"


def cached_player(game: Rules, seed: int) -> Player | None:
    """None if there is none, or it is damaged."""
    loaded, path = _LOADED.setdefault(game, {}), cache_path(game, seed)
    if path not in loaded:
        with suppress(ValueError):
            loaded[path] = files.load(str(path), game)
    return loaded.get(path)


def default_player(game: Rules, seed: int, watch: Watcher | None = None) -> Player:
    """Without a watcher, a training shows a progress bar if standard error is a terminal."""
    if player := cached_player(game, seed):
        return player
    if watch is None:
        with showing_progress(f"Learning {game}") as watch:
            return default_player(game, seed, watch)
    keep(game, player := schedule.learn(game, seed, schedule.DEFAULT_WORK, watch))
    return player


def remember(game: Rules, player: Player) -> None:
    _LOADED.setdefault(game, {})[cache_path(game, player.seed)] = player


def keep(game: Rules, player: Player) -> None:
    remember(game, player)
    path = cache_path(game, player.seed)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        files.save(path, game, player)
