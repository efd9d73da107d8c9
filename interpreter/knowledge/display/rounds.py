"""The table as it stood when a round had been scored, before it was cleared for the next."""

from array import array

from interpreter.engine import Machine
from interpreter.knowledge.journal import Journal


def at_end_of_round(state: Machine, number: int) -> Machine:
    """Replay the history with round `number` as the last, so that the game ends before that round is cleared."""
    game = state.game
    twin, traced = game.start(chance="manual"), game.traced()
    for machine in (twin, traced):
        table = machine.table()
        table.cells[game.model.ledger["last round"].base] = number
        machine.arrange(table)
    twin.memo = Journal(traced, [], array("q"))
    for entry in state.history:
        if not twin.over:
            twin.step(entry)
    return twin
