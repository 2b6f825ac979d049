"""The one kind of error that is shown to a person rather than logged."""

from firmware_host.wording import Message, verbatim


class UserError(Exception):
    """A mistake that the user can mend. Its message is one line: the cause, then the remedy.

    `str(error)` is that message in English.
    """

    def __init__(self, message: Message | str) -> None:
        self.message = verbatim(text=message) if isinstance(message, str) else message
        super().__init__(self.message)
