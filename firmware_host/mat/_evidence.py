"""Sums up the mat and the fight for the state machine."""

from collections.abc import Collection

from firmware_host.mat._context import Context, real_cards, zones_of
from firmware_host.mat._machine import Evidence
from firmware_host.mat._memory import Role
from firmware_host.rules import Combatant, Fight, hand_of

ONE_SUIT_DECKS = [{f"{value}{suit}" for value in ("A", *range(2, 11))} for suit in "SHDC"]
FEWEST_TO_JUDGE_BY = 3


def gather_evidence(context: Context, *, unwatched: bool = False) -> Evidence:
    """If the mat was `unwatched`, a zone that has lost its own cards must have been bare."""
    fight, update, memory = context.fight, context.update, context.memory

    def having(role: Role, **where: object) -> set[int]:
        cards = update.handled(role=role, **where)
        return zones_of(card for card in cards if not context.is_sleeved(card))

    busy, old = set(context.busy_zones()), old_cards(context)
    arrivals = {zone: context.arrivals(zone).keys() for zone in busy}
    fresh = {zone for zone in busy if arrivals[zone] - old}
    read = {zone: {laid.card for laid in update.unhandled(zone) if laid.sure} for zone in busy}
    backs = set(filter(context.new_backs, busy))
    late = [card.zone for card in context.dealt(late=True)]

    dealt = having(Role.DEALT, late=False) - context.held_by(lambda who: _keeps_card(fight, who))
    intact = dealt & having(Role.DEALT, late=False, lies=True)
    others = {*busy, *late, *having(Role.UNDONE, lies=True), *context.zoned.glimpsed}
    bare = dealt - intact - (set() if unwatched else others)
    emptied = (dealt & memory.emptied) | bare

    throwbacks_open = not (fight.started or fight.swept)
    has_order = memory.shown or (fight.system.dealt_once and fight.round > 1)
    may_take = fresh & context.holders.keys() & (dealt if has_order else context.zones)
    throwbacks = {zone for zone in may_take if throwbacks_open and _has_room(context, zone)}
    # Once throwbacks have been taken, a card on an untouched hand is news too, unless for a Benny.
    suspect = emptied | {zone for zone in dealt & busy if late and not context.can("benny", zone)}
    foes, foes_before = _conditions_of_foes(fight), _conditions_of_foes(context.before)
    return Evidence(
        dealt=dealt,
        bare=bare,
        emptied=emptied,
        intact=intact,
        refilled=emptied & {*busy, *late},
        mixed_up={zone for zone in dealt & busy if arrivals[zone] & old},
        renewed={zone for zone in busy if read[zone] - old - {None}},
        unexplained=(suspect & fresh - throwbacks) | (emptied & backs),
        throwbacks=throwbacks,
        replaced=set(late),
        late_faces=sum(late.count(zone) + len(arrivals.get(zone, ())) for zone in suspect),
        stale=having(Role.LEFTOVER),
        stale_gone=having(Role.LEFTOVER) - having(Role.LEFTOVER, lies=True),
        zones=context.zones,
        seated=context.zones & context.holders.keys(),
        fighting=context.zones & context.held_by(_is_fighting),
        still_for=context.zoned.still_for(),
        deals_ahead=fight.deals - memory.deals,
        returning=memory.returning,
        has_order=has_order,
        dealing=bool(dealt | backs) or fight.shown,
        started=fight.started,
        throwbacks_open=throwbacks_open,
        dealt_once=fight.system.dealt_once,
        open_hands=fight.system.hand == "as dealt",
        ten_cards=is_ten_cards(fight, old),
        welcomes_cards=fight.cards_make_foes or is_seating_by_cards(fight),
        beaten=foes == {"out"},
        just_beaten=foes == {"out"} and not foes_before <= {"out"},
    )


def old_cards(context: Context) -> set[str | None]:
    """The cards of this deal, and the leftovers: seeing one of them again proves no shuffle."""
    read = {card.read for card in context.update.handled()} - {None}
    return read | real_cards(*context.holders.values())


def is_ten_cards(fight: Fight, cards: Collection[str | None]) -> bool:
    """Whether the deck has ten cards: by the rules, or to judge by what it has dealt."""
    of_one_suit = any(deck.issuperset(cards) for deck in ONE_SUIT_DECKS)
    return fight.system.deck == "ten" or (of_one_suit and len(cards) >= FEWEST_TO_JUDGE_BY)


def is_seating_by_cards(fight: Fight) -> bool:
    """Whether the deal says who fights: there is no party, or no foe since the last fight ended."""
    named = {who.side for who in fight.visible if not who.tentative} - {None}
    return not fight.under_way and not (named & {"foe"} if fight.cards_make_foes else named)


def _keeps_card(fight: Fight, who: Combatant) -> bool:
    """Whether their card stays through a sweep, the last or the next."""
    on_hold = who.turn.holding and fight.system.hold_carries_over
    return on_hold or who.deal.keeps or who.deal.kept


def _is_fighting(who: Combatant) -> bool:
    return who.condition != "out" and who.needs_cards


def _has_room(context: Context, zone: int) -> bool:
    """For a throwback. A hand that would take any card says nothing of whose deal it is."""
    who = context.holder(zone)
    hand = hand_of(context.fight, who.id, (*who.deal.cards, *context.arrivals(zone)))
    return not (hand.surplus or hand.as_dealt)


def _conditions_of_foes(fight: Fight) -> set[str]:
    return {who.condition for who in fight.visible if who.side == "foe"}
