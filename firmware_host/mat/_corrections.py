"""Cards that turn out to be others: by the GM's word, or on a better look."""

from firmware_host.mat._context import NOBODY, Context, gains, real_cards, zones_of
from firmware_host.mat._memory import HandledCard, Role
from vision.tracking import LaidCard, kind


def follow_corrections(context: Context) -> None:
    update = context.update
    for card in update.handled(shows=True):
        if (laid := update.track_of(card)).sure:
            _revise(context, card, laid)
    typed = gains(context.before, context.fight)
    for zone in sorted({*zones_of(context.dealt()), *context.busy_zones()} & context.zones):
        _follow_the_gm(context, zone, typed.get(zone, set()))


def _revise(context: Context, card: HandledCard, laid: LaidCard) -> None:
    """The tracker has changed its mind. That corrects the hand, unless the GM already has."""
    read, shows_colour = str(laid.card), card.guessed and laid.colour_known
    if card.role is Role.STRAY:
        context.update.forget(card)
    elif card.read and (
        shows_colour or (card.read != read and not _keeps_colour(context, card, read))
    ):
        context.update.change(card, read=read, guessed=not laid.colour_known)
        hand, revised = context.holder(card.zone).deal.cards, {card.read: read}
        context.see(
            {card.zone: tuple(revised.get(each, each) for each in hand)},
            known=(read,) * laid.colour_known,
        )


def _keeps_colour(context: Context, card: HandledCard, read: str) -> bool:
    """A Joker stays the colour that it was dealt as, until the other one comes and claims it."""
    claimed = {each for zone in context.busy_zones() for each in context.arrivals(zone)}
    return kind(card.read) == kind(read) and card.read not in claimed


def _follow_the_gm(context: Context, zone: int, typed: set[str]) -> None:
    """Works out which card on the mat stands for each card of the hand."""
    update, who = context.update, context.holder(zone)
    if who is not NOBODY and not who.deal.held:  # A zone that changes hands takes its cards along.
        update.forget(*(k for k in context.dealt(zone=zone) if k.owner not in (who.id, who.name)))

    held = real_cards(who) | ({who.sleeve.card} if who.sleeve else set())
    unclaimed = held - {card.counts_as for card in context.dealt(zone=zone)}
    for card in sorted(unclaimed & context.arrivals(zone).keys()):
        context.count(zone, card)
        unclaimed.remove(card)
    orphans = [card for card in context.dealt(zone=zone) if card.counts_as not in held]
    for orphan in sorted(orphans, key=lambda card: (card.read not in unclaimed, not card.lies)):
        if unclaimed:
            card = min(unclaimed & {orphan.read} or unclaimed)
            update.change(orphan, counts_as=card)
            unclaimed.remove(card)
        elif orphan.read is None:  # The card that settled it was undone, so it is a "?" again.
            update.ask_again(orphan)

    if typed:
        _settle_by_typing(context, zone, typed & unclaimed)


def _settle_by_typing(context: Context, zone: int, unread: set[str]) -> None:
    """A typed card settles a "?" that the GM was shown, and which of too many is the real one."""
    told, owner = context.memory.report, context.holder(zone).id
    for card in sorted(unread):
        doubts = {laid.id: laid for laid in context.doubts(zone)}
        if asked := [doubts[key] for key in doubts.keys() & {each.track for each in told.doubts}]:
            fits = [card in laid.likeliest for laid in asked]
            context.update.count(asked[fits.index(max(fits))], counts_as=card, owner=owner)
    if zone in {note.zone for note in told.notes}:
        for card in context.arrivals(zone):
            context.count(zone, card)
