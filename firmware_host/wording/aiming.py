"""Which way to move the camera so that it sees the whole mat."""

from firmware_host.wording._message import worded

_EDGES = {"up": "top", "down": "bottom", "left": "left", "right": "right"}


@worded
def advice(*, markers: int, moves: list[str]) -> str:
    if markers == 4:
        return "All 4 markers are in view."
    if not markers:
        return "No marker is in view. With a printed mat, raise the camera until its corners show."
    seen = f"{markers} of 4 markers in view."
    if "higher" in moves:
        return f"{seen} Raise the camera: the mat does not fit in the picture."
    if "turn" in moves:
        return f"{seen} Turn the camera by a quarter, so that the mat lies along the picture."
    if not moves:
        return f"{seen} The aim is good: uncover the others, or shade any glare on them."
    edge = " ".join(word for move, word in _EDGES.items() if move in moves)
    return f"{seen} Move the camera towards the {edge} of this picture."
