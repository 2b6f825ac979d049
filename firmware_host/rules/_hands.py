"""What the cards dealt to one combatant come to, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from firmware_host.rules._cards import JOKERS, KING, SUITS, Card, face_value, is_ace
from firmware_host.rules._fight import Combatant, Fight, SortKey
from firmware_host.rules._systems import System, Traits
from firmware_host.rules._traits import FORCED_KEEPS_BETTER, PENALTY_KEEPS_JOKER
from firmware_host.wording import Message, reasons
from firmware_host.wording.reasons import Reason


@dataclass(frozen=True)
class Hand:
    """One combatant's deal, worked out."""

    why: Reason
    card: Card | None = None
    """The card that counts; while more are owed, the one that would."""
    place: SortKey | None = None
    """None with no card yet, and for a Joker that stands outside the order."""
    roll: int | None = None
    total: int | None = None
    """In `d20`, the roll plus the bonus."""
    joker: Card | None = None
    """The Joker that works for them, be it a second turn or a turn at any time."""
    due: int = 0
    """The cards that they are dealt to begin with."""
    owed: int = 0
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
    def reason(self) -> str:
        """In the players' words: "Ana: Q♦, best of 2 (Alert)"."""
        return self.why.sentence


def hand_of(fight: Fight, name: str, cards: Iterable[Card] | None = None) -> Hand:
    """What this combatant's cards come to; or what they would, were they `cards` instead."""
    who = fight.named(name)
    hand = resolve(fight, who)
    if cards is None:
        return hand
    other = replace(who, deal=replace(who.deal, cards=tuple(cards)))
    return resolve(fight, other, None if throwbacks_open(fight) else hand.throwbacks)


def throwbacks_open(fight: Fight) -> bool:
    return not (fight.started or fight.swept)


def resolve(fight: Fight, who: Combatant, most_throwbacks: int | None = None) -> Hand:
    if who.condition == "out":
        return Hand(_just(who, reasons.out()))
    if who.turn.carried:
        return Hand(_just(who, reasons.still_on_hold()))
    if fight.system.rolled:
        return _rolled(fight.system, who)
    if fight.system.chaos:
        return _chaos(who)
    return _Dealer(fight, who, most_throwbacks).work_out()


def _just(who: Combatant, detail: Message) -> Reason:
    return Reason(who.name, details=(detail,))


def _short(who: Combatant, owed: int, causes: list[str]) -> Reason:
    if who.deal.skipped:
        return _just(who, reasons.not_dealt(causes=causes))
    return _just(who, reasons.cards_to_come(count=owed, more=bool(who.deal.cards), causes=causes))


def _rolled(system: System, who: Combatant) -> Hand:
    roll, bonus = who.deal.roll, system.values(who.traits)["bonus"]
    if roll is None:
        return Hand(_just(who, reasons.yet_to_roll()), due=1, owed=1)
    total = roll + bonus
    sum_ = (reasons.rolled(roll=roll, bonus=bonus),) if bonus else ()
    why = Reason(who.name, reasons.total(total=total), sum_)
    place = (-total, -bonus, who.arrival, 0)
    return Hand(why, place=place, roll=roll, total=total, due=1)


def _chaos(who: Combatant) -> Hand:
    cards = who.deal.cards
    card = next((card for card in cards if card not in JOKERS), None)
    jokers = cards[: cards.index(card)] if card else cards
    joker = jokers[0] if jokers and not who.deal.joker_spent else None
    if card is None:
        again = _just(who, reasons.card_after_joker())
        return Hand(again if jokers else _short(who, 1, []), joker=joker, due=1, owed=1)
    value = face_value(card, KING if who.deal.ace_high else 1)
    details = [reasons.ace_counted(value=value)] if is_ace(card) else []
    details += [reasons.second_turn(joker=joker)] if joker else []
    reason = Reason(who.name, reasons.card(card=card), tuple(details))
    surplus = cards[len(jokers) + 1 :]
    return Hand(reason, card, (value, 0), joker=joker, due=1, options=(card,), surplus=surplus)


@dataclass
class _Dealer:
    """Goes through a cards-for-initiative hand in the order dealt, as a person would."""

    fight: Fight
    who: Combatant
    most_throwbacks: int | None
    kept: list[Card] = field(default_factory=list)
    bought: list[Card] = field(default_factory=list)
    thrown: list[Card] = field(default_factory=list)
    story: list[Message] = field(default_factory=list)
    throwbacks: int = 0
    redraws: int = 0

    def __post_init__(self) -> None:
        self.system = self.fight.system
        self.deal = self.who.deal
        self.traits = self.system.values({} if self.deal.plain else self.who.traits)
        modifiers = {} if self.deal.plain else self.who.modifiers
        self.extras = _extra_cards(self.system, self.traits, modifiers)
        self.net = sum(self.extras.values())
        self.due = 1 + abs(self.net)

    def work_out(self) -> Hand:
        cards = self.deal.cards
        self.kept = list(cards[: self.due])
        if len(cards) < self.due:
            return self._result(owed=self.due - len(cards))
        at = self.due
        if forced := self._forced():
            if at == len(cards):
                return self._result(owed=1, forced=forced)
            self._replace_by_force(forced, cards[at])
            at += 1
        while at < len(cards) and self._take(at):
            at += 1
        return self._result(owed=int(len(cards) in self.deal.bennies), surplus=cards[at:])

    def _rank(self, card: Card) -> tuple[int, int]:
        """Sorts the best card first."""
        if card in JOKERS:
            return -100, JOKERS.index(card)
        return -face_value(card, self.system.ace), SUITS.index(card[-1])

    def _at_most(self, card: Card, value: int) -> bool:
        return card not in JOKERS and face_value(card, self.system.ace) <= value

    def _forced(self) -> Card | None:
        ranks = -self.system.throwback(self.traits)
        high = [c for c in self.kept if c not in JOKERS and not self._at_most(c, KING - ranks)]
        return min(high, key=self._rank) if ranks > 0 and high else None

    def _replace_by_force(self, old: Card, new: Card) -> None:
        if FORCED_KEEPS_BETTER.key in self.fight.house:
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

    def _redraw(self) -> Card | None:
        best = min(self.kept + self.bought, key=self._rank)
        return best if self._at_most(best, self.system.redraw(self.traits)) else None

    def _optional(self) -> Card | None:
        if self.throwbacks == self.most_throwbacks:
            return None
        if best := self._redraw():
            return best
        worst = max(self.kept, key=self._rank)
        up_to = max(self.system.throwback(self.traits), self.traits["throwback_up_to"])
        spent = self.throwbacks - self.redraws >= self.traits["throwbacks"]
        return worst if self._at_most(worst, up_to) and not spent else None

    def _take(self, at: int) -> bool:
        """Takes a card past the number due, if anything entitles them to it."""
        card = self.deal.cards[at]
        if at in self.deal.bennies:
            self.bought.append(card)
            self.story.append(reasons.spent_benny(card=card))
            return True
        old = self._optional()
        if old is None:
            return False
        self.redraws += bool(self._redraw())
        self.throwbacks += 1
        self._keep_better(old, card, forced=False)
        return True

    def _options(self) -> list[Card]:
        usable = sorted(self.kept, key=self._rank)
        if self.net < 0 and usable:
            keeps = PENALTY_KEEPS_JOKER.key in self.fight.house
            keeps = keeps or self.system.keeps_joker(self.traits)
            usable = [usable[0] if keeps and usable[0] in JOKERS else usable[-1]]
        usable += [*self.bought, *self.deal.received]
        return sorted(set(usable) - set(self.deal.given_away) or self.deal.held, key=self._rank)

    def _result(
        self, owed: int, forced: Card | None = None, surplus: tuple[Card, ...] = ()
    ) -> Hand:
        options = self._options()
        card = options[0] if options else None
        if self.deal.chosen in (self.deal.held if self.deal.overruled else options):
            card = self.deal.chosen
        if forced:
            reason = Reason(self.who.name, deeds=(reasons.must_throw_back(card=forced),))
        elif owed or card is None:
            reason = _short(self.who, owed, [*self.extras])
        else:
            reason = self._reason(card, options)
        is_open = not owed and not surplus and throwbacks_open(self.fight)
        return Hand(
            reason,
            card,
            place=(*self._rank(card), 0) if card and card not in JOKERS else None,
            joker=card if card in JOKERS else None,
            due=self.due,
            owed=owed,
            options=tuple(options),
            may_throw_back=self._optional() if is_open else None,
            must_throw_back=forced,
            thrown=tuple(self.thrown),
            throwbacks=self.throwbacks,
            surplus=surplus,
        )

    def _reason(self, card: Card, options: list[Card]) -> Reason:
        name, details, story = self.who.name, self._details(card, options), tuple(self.story)
        if story and not details and card not in JOKERS:
            return Reason(name, deeds=story)
        asides = (reasons.any_time(),) if card in JOKERS else ()
        return Reason(name, reasons.card(card=card), details, story, asides)

    def _details(self, card: Card, options: list[Card]) -> tuple[Message, ...]:
        causes = [*self.extras]
        if self.deal.overruled and card == self.deal.chosen:
            return (reasons.set_by_gm(),)
        if card in self.deal.received:
            return (reasons.handed_over(),)
        if len(options) > 1:
            how = reasons.best_of if card == options[0] else reasons.chosen_from
            return (how(count=len(options), causes=causes),)
        if self.net < 0:
            how = reasons.joker_kept_from if card in JOKERS else reasons.worst_of
            lost = [reasons.joker_lost()] if set(JOKERS) & (set(self.kept) - {card}) else []
            return (how(count=self.due, causes=causes), *lost)
        if self.deal.plain:
            return (reasons.plain_while_down(),)
        return (reasons.extra_cards_cancel(causes=causes),) if causes and not self.net else ()


def _extra_cards(system: System, traits: Traits, modifiers: Traits) -> dict[str, int]:
    """Bonus cards, and penalty cards as negatives, by what grants them."""
    extras = {
        trait.label: trait.cards * traits[trait.key]
        for trait in system.traits
        if not (trait.superseded_by and traits[trait.superseded_by])
    } | {each.label: each.cards * modifiers.get(each.key, 0) for each in system.modifiers}
    return {label: cards for label, cards in extras.items() if cards}
