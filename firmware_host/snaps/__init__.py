"""From the cards in one photo to a deal: which make a hand, and whose each hand is."""

from firmware_host.snaps._draft import Draft, draft_of
from firmware_host.snaps._naming import DUE_A_HAND, SURE, Seats
from firmware_host.snaps._piles import Pile, are_in_rows, piles_of
from firmware_host.snaps._review import Review, review
from firmware_host.snaps._seating import Lying, Seat, Sitter, match_seats, reseated

__all__ = [
    "DUE_A_HAND", "SURE", "Draft", "Lying", "Pile", "Review", "Seat", "Seats", "Sitter",
    "are_in_rows", "draft_of", "match_seats", "piles_of", "reseated", "review",
]  # fmt: skip
