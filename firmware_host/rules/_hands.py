"""What the cards dealt to one combatant come to, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from firmware_host.rules._cards import JOKERS, KING, SUITS, Card, is_ace
from firmware_host.rules._fight import Combatant, Fight, Place, SortKey
from firmware_host.rules._system import System
from firmware_host.rules._systems import in_play
from firmware_host.rules._traits import FORCED_KEEPS_BETTER, PENALTY_KEEPS_JOKER, Traits
from firmware_host.wording import Message, reasons
from firmware_host.wording.reasons import Reason

_BEFORE_ANY_CARD = -100


@dataclass(frozen=True)
class Hand:
    """One combatant's deal, worked out."""

    why: Reason
    cards: tuple[Card, ...] = ()
    """The cards that count, one for each turn, best first. Provisional while more are owed."""
    places: tuple[Place, ...] = ()
    """The turns that they give, before any swap or move."""
    roll: int | None = None
    total: int | None = None
    """In `d20`, the roll plus the bonus."""
    joker: Card | None = None
    """The Joker that works for them, be it a second turn or a turn at any time."""
    due: int = 0
    """The cards that they are dealt to begin with."""
    extra: int = 0
    """Their net bonus cards, or penalty cards as a negative. In `d20`, dice."""
    owed: int = 0
    owed_for: tuple[str, ...] = ()
    """Why more than one plain card is owed: "Alert", "3 turns"."""
    options: tuple[Card, ...] = ()
    """The cards that they may use, best first."""
    may_throw_back: Card | None = None
    must_throw_back: Card | None = None
    thrown: tuple[Card, ...] = ()
    """The cards that throwbacks discarded."""
    throwbacks: int = 0
    """The optional throwbacks taken."""
    surplus: tuple[Card, ...] = ()
    """Cards too many, which count for nothing."""

    @property
    def card(self) -> Card | None:
        """The card that counts. Of several, the best."""
        return self.cards[0] if self.cards else None

    @property
    def in_use(self) -> tuple[Card, ...]:
        """A card for each turn, the Joker of a second turn included."""
        return tuple(place.card for place in self.places if place.card)

    @property
    def reason(self) -> str:
        """In the players' words: "Ana: Q♦, best of 2 (Alert)"."""
        return self.why.sentence


def hand_of(fight: Fight, name: str, cards: Iterable[Card] | None = None) -> Hand:
    """What this combatant's cards come to; or what they would, were they `cards` instead."""
    who = fight.named(name)
    hand = resolve(fight, who)
    if cards is None:
        return hand
    other = replace(who, deal=replace(who.deal, cards=tuple(map(who.deal.as_dealt, cards))))
    return resolve(fight, other, None if throwbacks_open(fight) else hand.throwbacks)


def throwbacks_open(fight: Fight) -> bool:
    return not (fight.swept or fight.turns_have_begun)


def turns_of(system: System, who: Combatant) -> int:
    return 1 if system.rolled or who.deal.plain else who.turns


def resolve(fight: Fight, who: Combatant, most_throwbacks: int | None = None) -> Hand:
    if who.condition == "out":
        return Hand(_just(who, reasons.absent() if who.absent else reasons.out()))
    if who.turn.carried:
        why = reasons.still_on_hold() if fight.round > 1 else reasons.begins_on_hold()
        return Hand(_just(who, why), places=(Place(None),) * turns_of(fight.system, who))
    rules = (fight.rules, fight.definition, fight.house)
    return _worked_out(rules, who, throwbacks_open(fight), most_throwbacks)


@lru_cache(maxsize=512)
def _worked_out(
    rules: tuple[str, str, tuple[str, ...]],
    who: Combatant,
    may_throw_back: bool,
    most_throwbacks: int | None,
) -> Hand:
    """Cached, since every rule and view asks for every hand, and a command changes few."""
    system, house = in_play(*rules), rules[-1]
    if system.rolled:
        return _rolled(system, who)
    return _Dealer(system, house, who, may_throw_back, most_throwbacks).work_out()


def _just(who: Combatant, detail: Message) -> Reason:
    return Reason(who.name, details=(detail,))


def _rolled(system: System, who: Combatant) -> Hand:
    traits, roll = system.values(who.traits), who.deal.roll
    extras = {} if who.deal.plain else _extra_cards(system, traits, who.modifiers)
    extra = max(-1, min(1, sum(extras.values())))
    if roll is None:
        why = _just(who, reasons.yet_to_roll())
        return Hand(why, due=1, extra=extra, owed=1, owed_for=tuple(extras) if extra else ())
    bonus = sum(traits[trait.key] for trait in system.traits if trait.adds_to_roll)
    total, sign = roll + bonus, -1 if system.first == "highest" else 1
    sum_ = (reasons.rolled(roll=roll, bonus=bonus),) if bonus else ()
    other = who.deal.other_roll
    dice = (reasons.two_dice(roll=roll, other=other, better=extra > 0),) if other else ()
    tie = (sign * bonus, who.arrival) if system.ties == "suits" else ()
    why = Reason(who.name, reasons.total(total=total), sum_, asides=dice)
    places = (Place((sign * total, *tie, 0)),)
    return Hand(why, places=places, roll=roll, total=total, due=1, extra=extra)


@dataclass
class _Dealer:
    """Goes through a hand in the order dealt, as a person would."""

    system: System
    house: tuple[str, ...]
    who: Combatant
    may_throw_back: bool
    most_throwbacks: int | None
    at: int = 0
    """How many of the cards have been looked at."""
    kept: list[Card] = field(default_factory=list)
    bought: list[Card] = field(default_factory=list)
    thrown: list[Card] = field(default_factory=list)
    jokers: list[Card] = field(default_factory=list)
    """Those set aside to give a second turn."""
    story: list[Message] = field(default_factory=list)
    throwbacks: int = 0

    def __post_init__(self) -> None:
        self.deal = self.who.deal
        plain = self.deal.plain or self.deal.kept
        self.traits = self.system.values({} if plain else self.who.traits)
        self.extras = _extra_cards(self.system, self.traits, {} if plain else self.who.modifiers)
        self.net = sum(self.extras.values())
        self.turns = turns_of(self.system, self.who)
        self.due = self.turns + abs(self.net)
        self.features = [trait for trait in self.system.traits if trait.throwback]
        self.limits = self._limits()

    def work_out(self) -> Hand:
        while len(self.kept) < self.due and (card := self._next_card()):
            self.kept.append(card)
        if len(self.kept) < self.due:
            turns = [f"{self.turns} turns"] * (self.turns > 1)
            return self._result(self.due - len(self.kept), [*turns, *self.extras])
        if forced := self._forced():
            if not (card := self._next_card()):
                return self._result(1, forced=forced)
            self._replace_by_force(forced, card)
        while self.at in self.deal.bennies or (self.at < len(self.deal.cards) and self._optional()):
            is_bought = self.at in self.deal.bennies
            if not (card := self._next_card()):
                return self._result(1, ["Benny"] * is_bought)
            self._buy(card) if is_bought else self._throw_back_for(card)
        return self._result(0)

    def _next_card(self) -> Card | None:
        for card in self.deal.cards[self.at :]:
            self.at += 1
            if not (card in JOKERS and self.system.joker == "second turn"):
                return card
            self.jokers.append(card)
        return None

    def _rank(self, card: Card) -> tuple[int, int]:
        """Sorts the best card first."""
        if card in JOKERS:
            return _BEFORE_ANY_CARD, JOKERS.index(card)
        return -self.system.strength(card), SUITS.index(card[-1])

    def _key(self, card: Card) -> SortKey | None:
        if card in JOKERS and self.system.joker == "any time":
            return None
        rank, suit = self._rank(card)
        if is_ace(card):
            rank = -self.system.strength(card, ace_high=self.deal.ace_high)
        if self.system.first == "lowest" and card not in JOKERS:
            rank += KING + 1  # In a full deck, the key is then the card's own value.
        return (rank, 0) if self.system.ties == "together" else (rank, suit, 0)

    def _at_most(self, card: Card, limit: int) -> bool:
        return card not in JOKERS and self.system.strength(card) <= limit

    def _limits(self) -> list[int]:
        """The limit of each optional throwback that they have, tightest first."""
        shared: dict[str, int] = {}
        for trait in self.features:
            key = trait.shares_throwback_with or trait.key
            limit = 0 if trait.redraws else trait.limit(self.traits)
            shared[key] = max(shared.get(key, 0), limit)
        times = {trait.key: self.traits.get(trait.throwback_times, 1) for trait in self.features}
        return sorted(n for key, n in shared.items() if n for _ in range(times.get(key, 1)))

    def _forced(self) -> Card | None:
        ranks = max((-trait.limit(self.traits) for trait in self.features), default=0)
        safe = self.system.top_strength - ranks
        high = [
            c for c in self.kept if ranks > 0 and c not in JOKERS and not self._at_most(c, safe)
        ]
        return min(high, key=self._rank, default=None)

    def _replace_by_force(self, old: Card, new: Card) -> None:
        if FORCED_KEEPS_BETTER.key in self.house:
            self._keep_better(old, new, forced=True)
            return
        self.kept[self.kept.index(old)] = new
        self.thrown.append(old)
        self.story.append(reasons.threw_back(card=old, drew=new, forced=True, kept=False))

    def _keep_better(self, old: Card, new: Card, *, forced: bool) -> None:
        better, worse = sorted((old, new), key=self._rank)
        pile = self.kept if old in self.kept else self.bought
        pile[pile.index(old)] = better
        self.thrown.append(worse)
        self.story.append(reasons.threw_back(card=old, drew=new, forced=forced, kept=better == old))

    def _optional(self) -> tuple[Card, int | None] | None:
        """The card that may be thrown back, and the limit that it would use up."""
        if self.throwbacks == self.most_throwbacks or not self.features:
            return None
        best, worst = min(self.kept + self.bought, key=self._rank), max(self.kept, key=self._rank)
        if any(t.redraws and self._at_most(best, t.limit(self.traits)) for t in self.features):
            return best, None
        return next(((worst, n) for n in self.limits if self._at_most(worst, n)), None)

    def _throw_back_for(self, card: Card) -> None:
        old, limit = self._optional() or (card, None)
        if limit is not None:
            self.limits.remove(limit)
        self.throwbacks += 1
        self._keep_better(old, card, forced=False)

    def _buy(self, card: Card) -> None:
        self.bought.append(card)
        self.story.append(reasons.spent_benny(card=card))

    def _pool(self) -> list[Card]:
        """What they have had to choose from, best first."""
        usable = sorted(self.kept, key=self._rank)
        if self.net < 0:
            keeps = PENALTY_KEEPS_JOKER.key in self.house
            keeps |= any(t.keeps_joker and self.traits[t.key] for t in self.system.traits)
            jokers = [card for card in usable if keeps and card in JOKERS]
            usable = [*jokers, *(card for card in reversed(usable) if card not in jokers)]
            usable = usable[: self.turns]
        return sorted({*usable, *self.bought, *self.deal.received}, key=self._rank)

    def _result(self, owed: int, causes: Iterable[str] = (), forced: Card | None = None) -> Hand:
        deal, pool = self.deal, self._pool()
        options = [card for card in pool if card not in deal.given_away]
        if len(options) < self.turns:  # A correction has made them need a card that they gave away.
            spare = [c for c in self.kept + self.thrown if c not in (*options, *deal.given_away)]
            options = sorted(options + spare[: self.turns - len(options)], key=self._rank)
            owed = owed or self.turns - len(options)
        allowed = (*deal.cards, *deal.received) if deal.overruled else options
        chosen = [deal.chosen] if deal.chosen in allowed and deal.chosen else []
        chosen = [card for card in chosen if card not in self.jokers]
        used = list(dict.fromkeys(chosen + options))[: self.turns]
        cards = sorted((deal.exchanged.get(card, card) for card in used), key=self._rank)
        second = self.jokers[0] if self.jokers and not deal.joker_spent else None
        places = [Place(self._key(card), card) for card in cards]
        places += [Place(None, second, second=True)] if second else []
        surplus = deal.cards[self.at :]
        optional = None if owed or surplus else self._optional()
        if forced:
            reason = Reason(self.who.name, deeds=(reasons.must_throw_back(card=forced),))
        elif owed:
            reason = _just(self.who, self._short(owed))
        else:
            reason = self._reason(cards, pool if self.system.spares_return else options, second)
        after_joker = bool(owed and self.jokers and deal.cards[-1] == self.jokers[-1])
        return Hand(
            reason,
            tuple(cards),
            tuple(places),
            joker=second or next((card for card in cards if card in JOKERS), None),
            due=self.due,
            extra=self.net,
            owed=owed,
            owed_for=("After the Joker",) if after_joker else tuple(causes),
            options=tuple(deal.exchanged.get(card, card) for card in options),
            may_throw_back=optional[0] if optional and self.may_throw_back else None,
            must_throw_back=forced,
            thrown=tuple(self.thrown),
            throwbacks=self.throwbacks,
            surplus=surplus,
        )

    def _short(self, owed: int) -> Message:
        causes = [f"{self.turns} turns"] * (self.turns > 1) + [*self.extras]
        if self.deal.skipped:
            return reasons.not_dealt(causes=causes)
        if self.jokers and owed == 1:
            return reasons.card_after_joker()
        return reasons.cards_to_come(count=owed, more=bool(self.deal.cards), causes=causes)

    def _reason(self, cards: list[Card], options: list[Card], second: Card | None) -> Reason:
        name, story = self.who.name, tuple(self.story)
        details = list(self._details(cards, options))
        if self.system.ace == "choice" and any(map(is_ace, cards)):
            details.append(reasons.ace_counted(value=KING if self.deal.ace_high else 1))
        if second:
            details.append(reasons.second_turn(joker=second))
        if story and not details and len(cards) == 1 and cards[0] not in JOKERS:
            return Reason(name, deeds=story)
        asides = (reasons.any_time(),) if self._key(cards[0]) is None else ()
        shown = reasons.cards(cards=cards) if cards[1:] else reasons.card(card=cards[0])
        return Reason(name, shown, tuple(details), story, asides)

    def _details(self, cards: list[Card], options: list[Card]) -> tuple[Message, ...]:
        causes, deal = [*self.extras], self.deal
        origins = (
            (deal.exchanged, reasons.exchanged),
            (deal.overruled and deal.chosen in cards, reasons.set_by_gm),
            (set(cards) & set(deal.received), reasons.handed_over),
            (deal.plain and (self.system.traits or self.who.turns > 1), reasons.plain_while_down),
            (deal.kept, reasons.kept_from_last_round),
        )
        for applies, origin in origins:
            if applies:
                return (origin(),)
        if len(options) > len(cards):
            how = reasons.best_of if cards == options[: len(cards)] else reasons.chosen_from
            return (how(count=len(options), causes=causes),)
        if self.net < 0:
            how = reasons.joker_kept_from if cards[0] in JOKERS else reasons.worst_of
            lost = [reasons.joker_lost()] if set(JOKERS) & (set(self.kept) - set(cards)) else []
            return (how(count=self.due, causes=causes), *lost)
        return (reasons.extra_cards_cancel(causes=causes),) if causes and not self.net else ()


def _extra_cards(system: System, traits: Traits, modifiers: Traits) -> dict[str, int]:
    """Bonus cards, and penalty cards as negatives, by what grants them."""
    extras: dict[str, int] = {}
    granted = [
        (trait.label, trait.cards * traits[trait.key])
        for trait in system.traits
        if not traits.get(trait.superseded_by)
    ] + [(each.label, each.cards * modifiers.get(each.key, 0)) for each in system.modifiers]
    for label, cards in granted:
        if cards:
            extras[label] = extras.get(label, 0) + cards
    return extras
