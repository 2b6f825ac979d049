"""What a draft would come to: for the GM to check, and as the command that deals it."""

from collections import Counter
from itertools import count
from typing import Any, TypedDict

from firmware_host import commands
from firmware_host.rules import Fight, RuleError, hand_of
from firmware_host.snaps._draft import Draft, DraftHand, Positions
from firmware_host.wording import snaps as words


class Review(TypedDict):
    hands: list[dict[str, Any]]
    """The draft's, each with a `label`, a `reason` to go beside its cards, and any `trouble`."""
    size: tuple[float, float]
    same_round: bool
    skipped: list[str]
    round: int
    without: list[str]
    """Who is owed a card, and has no hand in the photo."""
    newcomers: list[str]
    """Who would join the fight, for want of an owner for their hand."""
    trouble: str | None
    command: dict[str, Any] | None
    """The `deal_photo` that deals exactly this. None while there is trouble."""


def review(draft: Draft, fight: Fight, seats: Positions) -> Review:
    """`fight` is the one that the cards would be dealt into."""
    draft = draft.named(fight, seats)
    zoned = zip(draft.hands, _zones(draft, fight), strict=True)
    given = [_to_deal(hand, zone, draft.at(hand)) for hand, zone in zoned]
    dealt = [each for each in given if each]
    seated = commands.seat_for(fight, dealt)
    hands = [
        hand.model_dump(mode="json") | _outcome(hand, each, seated)
        for hand, each in zip(draft.hands, given, strict=True)
    ]
    troubles = (hand["trouble"] for hand in hands if hand["trouble"])
    trouble = next(troubles, None) or _refusal(dealt, fight)
    command = commands.DealPhoto(hands=tuple(dealt), same_round=draft.same_round)
    served = {hand.name for hand in dealt}
    return Review(
        hands=hands,
        size=draft.size,
        same_round=draft.same_round,
        skipped=list(draft.skipped),
        round=fight.round,
        without=[
            who.name
            for who in fight.visible
            if who.zone and who.name not in served and hand_of(fight, who.name).owed
        ],
        newcomers=[hand["label"] for hand in hands if hand["label"] and not hand["name"]],
        trouble=trouble,
        command=None if trouble else command.model_dump(mode="json"),
    )


def _zones(draft: Draft, fight: Fight) -> list[int]:
    """Where the markers say that each hand lies; else its owner's zone; else a free one."""
    own = {who.name: who.zone for who in fight.visible}
    zones = [hand.zone or own.get(hand.name or "") for hand in draft.hands]
    free = (zone for zone in count(1) if zone not in zones and not fight.in_zone(zone))
    given = [zone or next(free) for zone in zones]
    # Once the GM has said who sits where, zone order is the order in the photo.
    is_reseated = any(hand.is_named_by_gm for hand in draft.hands)
    return sorted(given) if is_reseated and not any(hand.zone for hand in draft.hands) else given


def _to_deal(hand: DraftHand, zone: int, at: complex) -> commands.PhotoHand | None:
    if not hand.cards:
        return None
    cards, place = tuple(each.card for each in hand.cards), (round(at.real, 2), round(at.imag, 2))
    return commands.PhotoHand(zone=zone, cards=cards, name=hand.name, at=place)


def _outcome(
    hand: DraftHand, given: commands.PhotoHand | None, fight: Fight
) -> dict[str, str | None]:
    label, reason, trouble = hand.name, words.face_down().text, None
    if given:
        try:
            fight = commands.deal_hands(fight, [given])
        except RuleError as error:
            trouble = str(error)
        if not trouble and (who := fight.in_zone(given.zone)):
            label, reason = who.name, hand_of(fight, who.name).why.remark
    if not all(card.sure for card in hand.cards):
        trouble = words.unsure(name=label).text
    return {"label": label, "reason": None if trouble else reason, "trouble": trouble}


def _refusal(hands: list[commands.PhotoHand], fight: Fight) -> str | None:
    if not hands:
        return words.no_cards().text
    [(card, copies)] = Counter(card for hand in hands for card in hand.cards).most_common(1)
    if copies > 1:
        return words.card_twice(card=card).text
    try:
        commands.deal_hands(fight, hands)
    except RuleError as error:
        return str(error)
    return None
