"""Text from a file name, a device or a stranger's recording must not steer the terminal."""


def printable(text: str, instead: str = "?") -> str:
    return "".join(letter if letter.isprintable() else instead for letter in text)
