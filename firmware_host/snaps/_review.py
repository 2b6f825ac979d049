"""What a draft would come to: for the GM to check, and as the command that deals it."""

from collections import Counter
from itertools import count
from typing import Any, TypedDict

from firmware_host import commands
from firmware_host.rules import Fight, RuleError
from firmware_host.snaps._draft import Draft, DraftHand
from firmware_host.snaps._naming import Named, Seats, name_hands
from firmware_host.wording import Message, MessageView, Words, aiming, refusals
from firmware_host.wording import snaps as words


class Review(TypedDict):
    hands: list[dict[str, Any]]
    """The draft's, each with its owner's `id` or else the `candidates`; a `label`; and a `reason`
    to go beside its cards, or its `trouble`."""
    size: tuple[float, float]
    too_small: bool
    same_round: bool
    skipped: list[str]
    round: int
    without: list[str]
    """Who is owed a card, and has no hand in the photo."""
    newcomers: list[str]
    """Who would join the fight, for want of an owner for their hand."""
    alerts: list[MessageView]
    trouble: Message | None
    command: dict[str, Any] | None
    """The `deal_photo` that deals exactly this. None while there is trouble."""


def review(draft: Draft, fight: Fight, seats: Seats) -> Review:
    """`fight` is the one that the cards would be dealt into."""
    named = name_hands(draft, fight, seats)
    ids = {who.name: who.id for who in fight.visible}
    zones = _zones([each.hand for each in named], fight)
    given = [_to_deal(each, zone, ids) for each, zone in zip(named, zones, strict=True)]
    dealt = [each for each in given if each]
    seated = commands.seat_for(fight, dealt)
    hands: list[dict[str, Any]] = [
        each.hand.model_dump(mode="json")
        | {"id": ids.get(each.hand.name or "")}
        | _outcome(each, to_deal, seated)
        for each, to_deal in zip(named, given, strict=True)
    ]
    served = {hand.name for hand in dealt}
    without = [
        who for who in fight.visible if who.zone and who.id not in served and fight.hand(who).owed
    ]
    unexplained = [who for who in without if {who.id, who.name}.isdisjoint(draft.skipped)]
    is_unsure = not all(card.sure for each in named for card in each.hand.cards)
    # With nobody named yet, there is no telling whether the unread cards are someone's.
    is_unread = draft.too_small and bool(unexplained or is_unsure or not dealt or not ids)
    alerts = [aiming.cards_too_small()] if is_unread else []
    troubles: list[Message] = [*alerts, *(hand["trouble"] for hand in hands if hand["trouble"])]
    if fight.system.rolled:
        troubles = [refusals.no_cards_here()]
    trouble = troubles[0] if troubles else _refusal(dealt, fight)
    command = commands.DealPhoto(hands=tuple(dealt), same_round=draft.same_round)
    return Review(
        hands=hands,
        size=draft.size,
        too_small=draft.too_small,
        same_round=draft.same_round,
        skipped=list(draft.skipped),
        round=fight.round,
        without=[who.name for who in without],
        newcomers=[hand["label"] for hand in hands if hand["label"] and not hand["name"]],
        alerts=[alert.view() for alert in alerts],
        trouble=trouble,
        command=None if trouble else command.model_dump(mode="json"),
    )


def _zones(hands: list[DraftHand], fight: Fight) -> list[int]:
    """Where the markers say that each hand lies; else its owner's zone; else a free one."""
    own = {who.name: who.zone for who in fight.visible}
    zones = [hand.zone or own.get(hand.name or "") for hand in hands]
    free = (zone for zone in count(1) if zone not in zones and not fight.in_zone(zone))
    given = [zone or next(free) for zone in zones]
    # Once the GM has said who sits where, zone order is the order in the photo.
    is_reseated = any(hand.is_named_by_gm for hand in hands)
    return sorted(given) if is_reseated and not any(hand.zone for hand in hands) else given


def _to_deal(named: Named, zone: int, ids: dict[str, str]) -> commands.PhotoHand | None:
    hand = named.hand
    if named.candidates or not hand.cards:
        return None
    return commands.PhotoHand(
        zone=zone,
        cards=tuple(each.card for each in hand.cards),
        guessed=tuple({each.card for each in hand.cards if not each.colour_known}),
        name=ids.get(hand.name or "", hand.name),
        at=hand.at,
        facing=hand.facing,
    )


def _outcome(named: Named, given: commands.PhotoHand | None, fight: Fight) -> dict[str, Any]:
    reason: Words | str = words.face_down()
    label, trouble = named.hand.name, None
    if given:
        try:
            fight = commands.deal_hands(fight, [given])
        except RuleError as error:
            trouble = error.message
        if not trouble and (who := fight.in_zone(given.zone)):
            label, reason = who.name, fight.hand(who).why.remark
    if not all(card.sure for card in named.hand.cards):
        trouble = words.unsure(name=label)
    if named.candidates:
        trouble = words.whose_hand()
    return {
        "label": label,
        "candidates": [{"id": who.id, "name": who.name} for who in named.candidates],
        "reason": None if trouble else reason,
        "trouble": trouble,
    }


def _refusal(hands: list[commands.PhotoHand], fight: Fight) -> Message | None:
    if not hands:
        return words.no_cards()
    [(card, copies)] = Counter(card for hand in hands for card in hand.cards).most_common(1)
    if copies > fight.system.copies(card):
        return words.card_twice(card=card)
    try:
        commands.deal_hands(fight, hands)
    except RuleError as error:
        return error.message
    return None
