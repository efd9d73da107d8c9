"""The agent `learned`: a policy network, trained by self-play on features that are derived from the spec.

`agent` plays, `schedule` trains, `files` saves and reads a player, `cache` keeps the one that is trained on first use,
and `progress` shows that training. Only `agent` is imported before a player is needed.
"""

from interpreter.agents.learned.agent import Learned, learned_player

__all__ = ["Learned", "learned_player"]
