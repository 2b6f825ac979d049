"""From the cards in one photo to a deal: which make a hand, and whose each hand is."""

from firmware_host.snaps._draft import Draft, Positions, draft_of
from firmware_host.snaps._hands import Pile, piles_of
from firmware_host.snaps._review import Review, review

__all__ = ["Draft", "Pile", "Positions", "Review", "draft_of", "piles_of", "review"]
