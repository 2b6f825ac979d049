"""What vision refuses, in English for a program's user, and as a code for the pages to word."""


class VisionError(Exception):
    def __init__(self, text: str, code: str = "", **details: int) -> None:
        super().__init__(text)
        self.code, self.details = code, details
