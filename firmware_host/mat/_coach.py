"""What the table is told of the mat: what is amiss, what it waits for, and what the GM may do."""

from collections.abc import Iterator, Mapping, Set

from firmware_host.mat._context import Context, real_cards
from firmware_host.mat._evidence import is_seating_by_cards
from firmware_host.mat._machine import PAUSE_SECONDS, Evidence, Phase, most
from firmware_host.mat._memory import Role
from firmware_host.mat._report import Doubt, Offer, Remark, Report
from firmware_host.mat._seating import extra_hands
from firmware_host.mat._zoned_reading import MARGIN, NEVER
from firmware_host.rules import order_of, without_hidden
from firmware_host.wording import Message, coach, mat_notes
from vision.tracking import Presence

NEWS_SECONDS = 30.0
LAST_CARD_SECONDS = 2.0
"""Where a hand is whatever was dealt, a dealer who stops for this long has no more to give."""


def holding_back(context: Context, seen: Evidence, troubled: Set[int]) -> frozenset[int]:
    """The zones that keep back an order that is not yet up. Nothing hides one that is."""
    memory = context.memory
    if memory.shown or not seen.throwbacks_open:
        return frozenset()
    # Beside a full hand, a "?" or a card under someone's arm may be the one that counts.
    unclear = (zone for zone in seen.seated if _faces_in(context, zone) > len(context.faces(zone)))
    zones = {*troubled, *unclear}
    # Taking the cards away is no answer to a doubt about them.
    zones |= memory.held_back_by & (seen.dealt if memory.phase is Phase.SWEPT else seen.bare)
    if is_seating_by_cards(context.fight) and seen.dealt:
        zones |= seen.bare | (set(context.busy_zones()) - seen.seated)
        # Nothing but stillness says that the deal is over.
        if seen.still_for < PAUSE_SECONDS or order_of(without_hidden(context.fight)).waiting:
            zones.add(MARGIN)
    if seen.open_hands and seen.dealt and seen.still_for < LAST_CARD_SECONDS:
        zones.add(MARGIN)
    return frozenset(zones)


def _faces_in(context: Context, zone: int) -> int:
    return len(context.update.unhandled(zone)) - context.new_backs(zone)


def make_report(context: Context, seen: Evidence, trouble: Mapping[int, Message]) -> Report:
    # What lies in a zone that was emptied means nothing until it is plain whose deal it is.
    zones = sorted(set(context.busy_zones()) - context.memory.emptied)
    # A hand that passes over a card too many has not put it right: what was said of it stands.
    passed_over = {zone for zone in zones if _is_passed_over(context, zone)} - trouble.keys()
    return Report(
        face_down={zone: count for zone in zones if (count := _face_down(context, zone))},
        doubts=tuple(
            Doubt(zone, context.whose(zone)["name"], laid.likeliest, laid.sighting, laid.id)
            for zone in zones
            for laid in context.doubts(zone)
        ),
        notes=(
            *_leftovers(context, seen),
            *_troubles(seen, trouble),
            *(remark for remark in context.memory.report.notes if remark.zone in passed_over),
            *(
                remark
                for zone in sorted({*zones} - passed_over)
                for remark in _uncounted(context, seen, zone)
            ),
            *_awaited(context, seen, {*trouble, *passed_over, *filter(context.doubts, zones)}),
            *_news(context),
        ),
        offers=tuple(offer for zone in zones for offer in _offers(context, zone)),
    )


def _is_passed_over(context: Context, zone: int) -> bool:
    since_moved = context.zoned.now - context.zoned.stillness[zone].moved_at
    covered = Presence.COVERED in {laid.presence for laid in context.update.unhandled(zone)}
    return covered and since_moved < PAUSE_SECONDS


def _face_down(context: Context, zone: int) -> int:
    """Only the backs of cards that someone is owed: not a deck, nor a card that ended a turn."""
    if who := context.holders.get(zone):
        return min(context.new_backs(zone), context.fight.hand(who).owed)
    return 0 if context.memory.shown else context.new_backs(zone)


def _offers(context: Context, zone: int) -> Iterator[Offer]:
    cards = context.arrivals(zone).keys() - real_cards(*context.holders.values())
    if len(cards) == 1 and context.can("benny", zone):
        yield Offer(zone, context.holder(zone).name, *cards)


def _leftovers(context: Context, seen: Evidence) -> Iterator[Remark]:
    left = [
        mat_notes.Leftover(
            zone=card.zone, card=None if card.face_down else card.read, face_down=card.face_down
        )
        for card in context.update.handled_in(seen.stale, role=Role.LEFTOVER, lies=True)
    ]
    if left:
        yield Remark(
            None, mat_notes.left_over(cards=left) if seen.dealing else mat_notes.sweep_and_deal()
        )


def _troubles(seen: Evidence, trouble: Mapping[int, Message]) -> list[Remark]:
    redealt = trouble.keys() & (seen.dealt - seen.intact)
    if len(redealt) > 1 and most(redealt, seen.dealt):
        return [Remark(None, mat_notes.no_sweep_seen())]
    return [Remark(zone, message) for zone, message in trouble.items()]


def _uncounted(context: Context, seen: Evidence, zone: int) -> Iterator[Remark]:
    who, arrivals = context.holder(zone), context.arrivals(zone)
    for card in sorted(context.faces(zone).keys() - arrivals.keys()):
        yield Remark(zone, coach.does_not_belong(card=card, ten=context.fight.system.deck == "ten"))
    if not arrivals:
        return
    if not who.needs_cards:
        yield Remark(zone, mat_notes.needs_no_card(name=who.name))
    elif not who.is_dealt_in:
        yield Remark(zone, mat_notes.no_card_due(name=who.name, on_hold=who.turn.carried))
    elif zone not in seen.seated and not seen.welcomes_cards:
        yield Remark(zone, mat_notes.nobodys_zone(zone=zone))


def _awaited(context: Context, seen: Evidence, explained: Set[int]) -> Iterator[Remark]:
    memory, fight = context.memory, context.fight
    for who in map(fight.named, fight.now_ids):
        if context.turn_of(who) in memory.overtaken:
            yield Remark(None, mat_notes.still_up(name=who.name), "ask")
    if seen.still_for < PAUSE_SECONDS:  # Else these would flash up during every sweep and deal.
        return
    if memory.emptied & set(context.busy_zones()):
        yield Remark(None, mat_notes.next_deal_awaited(dealt_once=seen.dealt_once), "ask")
    elif unseen := (memory.held_back_by & seen.seated) - explained:
        yield Remark(None, mat_notes.cards_unseen(zones=sorted(unseen)), "ask")


def _news(context: Context) -> Iterator[Remark]:
    memory, fight = context.memory, context.fight
    # Once the turn is taken, its key counts one more. After an Undo, or next round, it does not.
    for who in fight.visible:
        id_, number, round_, taken = context.turn_of(who)
        missed_at = memory.missed.get((id_, number, round_, taken - 1), NEVER)
        if context.zoned.now - missed_at < NEWS_SECONDS:
            yield Remark(None, mat_notes.turn_missed(name=who.name), "tell")
    extras = [who.name for who in extra_hands(context)]
    if extras and memory.extras_told == {fight.number: fight.round}:
        yield Remark(None, mat_notes.extra_hands(names=extras), "tell")
