"""The agent `learned`: a policy network, trained by self-play on features that are derived from the spec.

`agent` plays, `schedule` trains, `files` saves and reads a player, and `cache` keeps the one that is trained on first
use. Only `agent` is imported before a player is needed.
"""

from interpreter.agents.learned.agent import Learned, learned_player

__all__ = ["Learned", "learned_player"]
