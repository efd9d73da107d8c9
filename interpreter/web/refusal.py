"""Saying no to a request."""


class Refusal(Exception):
    """A request that is not carried out. The message is shown to the player, and nothing has changed."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def no_such_table() -> Refusal:
    return Refusal(404, "There is no table at this link. It may be incomplete, or the table may have been removed.")
