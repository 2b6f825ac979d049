"""The one kind of error that is shown to a person rather than logged."""

from firmware_host.wording import Message


class UserError(Exception):
    """A mistake that the user can mend. Its message is one line: the cause, then the remedy.

    `str(error)` is that message in English.
    """

    def __init__(self, message: Message) -> None:
        self.message = message
        super().__init__(message)
