"""The one kind of error that is shown to a person rather than logged."""


class UserError(Exception):
    """A mistake that the user can mend. Its text is one line: the cause, then the remedy."""
