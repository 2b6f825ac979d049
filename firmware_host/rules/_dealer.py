"""What a hand of cards comes to, and why."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from firmware_host.rules._cards import JOKERS, KING, Card, is_ace
from firmware_host.rules._combatant import Combatant, SortKey, TurnPlace
from firmware_host.rules._hands import Hand, carried, extra_cards, just, turns_of
from firmware_host.rules._sort_keys import card_key, end_of, rank_of
from firmware_host.rules._system import System
from firmware_host.rules._traits import FORCED_KEEPS_BETTER, PENALTY_KEEPS_JOKER
from firmware_host.wording import Message, Words, reasons
from firmware_host.wording.reasons import EITHER_JOKER, Reason


@dataclass
class Dealer:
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
        self.extras = extra_cards(self.system, self.traits, {} if plain else self.who.modifiers)
        self.turns = max(1, turns_of(self.system, self.who) - self.deal.held_over)
        self.features = [trait for trait in self.system.traits if trait.throwback]
        self.as_dealt = self.system.hand == "as dealt" and not self.deal.plain
        if self.as_dealt:
            own = [card for card in self.deal.cards if card not in self.deal.spares]
            self.turns = max(1, sum(not self._is_second_turn(card) for card in own))
            self.extras, self.features = {}, []
        self.net = sum(self.extras.values())
        self.due = self.turns + abs(self.net)
        self.limits = self._limits()
        self.end = end_of(self.system, self.who)
        self._pass_spares()

    def work_out(self) -> Hand:
        while len(self.kept) < self.due and (card := self._next_card()):
            self.kept.append(card)
        if len(self.kept) < self.due:
            turns = [reasons.several_turns(self.turns)] * (self.turns > 1)
            return self._result(self.due - len(self.kept), [*turns, *self.extras])
        if forced := self._forced():
            if not (card := self._next_card()):
                return self._result(1, forced=forced)
            self._replace_by_force(forced, card)
        while self.at in self.deal.bennies or (self.at < len(self.deal.cards) and self._optional()):
            is_bought = self.at in self.deal.bennies
            if not (card := self._next_card()):
                return self._result(1, [reasons.BENNY] * is_bought)
            self._buy(card) if is_bought else self._throw_back_for(card)
        return self._result(0)

    def _next_card(self) -> Card | None:
        while self.at < len(self.deal.cards):
            card = self.deal.cards[self.at]
            self.at += 1
            self._pass_spares()
            if not self._is_second_turn(card):
                return card
            self.jokers.append(card)
        return None

    def _pass_spares(self) -> None:
        while self.at < len(self.deal.cards) and self.deal.cards[self.at] in self.deal.spares:
            self.at += 1

    def _is_second_turn(self, card: Card) -> bool:
        system = self.system
        return card in JOKERS and system.joker == "second turn" and not system.backfires(card)

    def _rank(self, card: Card) -> tuple[int, int]:
        return rank_of(self.system, card)

    def _key(self, card: Card) -> SortKey | None:
        return card_key(self.system, self.who, card)

    def _as_known(self, card: Card) -> str:
        return EITHER_JOKER if card in self.deal.guessed else card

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
        self.story.append(
            reasons.threw_back(card=old, drew=self._as_known(new), forced=True, kept=False)
        )

    def _keep_better(self, old: Card, new: Card, *, forced: bool) -> None:
        better, worse = sorted((old, new), key=self._rank)
        self.kept[self.kept.index(old)] = better
        self.thrown.append(worse)
        self.story.append(
            reasons.threw_back(
                card=old, drew=self._as_known(new), forced=forced, kept=better == old
            )
        )

    def _optional(self) -> tuple[Card, int | None] | None:
        """The card that may be thrown back, and the limit that it would use up."""
        if self.throwbacks == self.most_throwbacks or not self.features:
            return None
        in_use, worst = self._in_use(), max(self.kept, key=self._rank)
        limit = max((t.limit(self.traits) for t in self.features if t.redraws), default=0)
        if self._at_most(in_use, limit) and not self.bought:  # Redraws come before Bennies.
            return in_use, None
        return next(((worst, n) for n in self.limits if self._at_most(worst, n)), None)

    def _in_use(self) -> Card:
        """The card that they chose before any throwback, or else the best."""
        chosen = self.deal.committed or self.deal.chosen
        if chosen in self.kept and self.net > 0 and self.turns == 1 and not self.throwbacks:
            return chosen
        return min(self.kept, key=self._rank)

    def _throw_back_for(self, card: Card) -> None:
        old, limit = self._optional() or (card, None)
        if limit is not None:
            self.limits.remove(limit)
        elif old != min(self.kept, key=self._rank):  # The choice is made, and the better cards go.
            self.thrown += [each for each in self.kept if each != old]
            self.kept = [old]
        self.throwbacks += 1
        self._keep_better(old, card, forced=False)

    def _buy(self, card: Card) -> None:
        self.bought.append(card)
        self.story.append(reasons.spent_benny(card=self._as_known(card)))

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

    def _result(
        self, owed: int, causes: Iterable[Words | str] = (), forced: Card | None = None
    ) -> Hand:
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
        working = [card for card in cards if not self.system.backfires(card)]
        places = [*carried(deal.held_over), *(TurnPlace(self._key(c), c) for c in working)]
        places += [TurnPlace(None, second, second=True)] if second else []
        # A Tactician's cards that came unannounced are the first of those left over.
        allowed_spares = self._allowed_spares()
        left_over = [card for card in deal.cards[self.at :] if card not in deal.spares]
        room = max(0, allowed_spares - len(deal.spares))
        spares, surplus = (*deal.spares, *left_over[:room]), tuple(left_over[room:])
        optional = None if owed or left_over else self._optional()
        if forced:
            reason = Reason(self.who.name, deeds=(reasons.must_throw_back(card=forced),))
        elif owed:
            reason = just(self.who, self._short(owed))
        else:
            reason = self._reason(cards, pool if self.system.spares_return else options, second)
        if kept := [self._as_known(card) for card in spares if card not in deal.given_away]:
            reason = replace(reason, asides=(*reason.asides, reasons.to_hand_out(cards=kept)))
        after_joker = bool(owed and self.jokers and deal.cards[-1] == self.jokers[-1])
        return Hand(
            reason,
            tuple(cards),
            tuple(places),
            joker=second or next((card for card in working if card in JOKERS), None),
            turns=self.turns,
            as_dealt=self.as_dealt,
            due=self.due,
            extra=self.net,
            owed=owed,
            owed_for=(reasons.AFTER_THE_JOKER,) if after_joker else tuple(causes),
            options=tuple(deal.exchanged.get(card, card) for card in options),
            may_throw_back=optional[0] if optional and self.may_throw_back else None,
            must_throw_back=forced,
            thrown=tuple(self.thrown),
            throwbacks=self.throwbacks,
            spares=spares,
            spares_due=max(0, allowed_spares - len(spares)),
            surplus=surplus,
        )

    def _allowed_spares(self) -> int:
        traits = (t for t in self.system.traits if not self.traits.get(t.superseded_by))
        return sum(trait.spare_cards * self.traits[trait.key] for trait in traits)

    def _short(self, owed: int) -> Message:
        causes = [*self.extras]
        if self.deal.skipped:
            return reasons.not_dealt(causes=causes, turns=self.turns)
        if self.jokers and owed == 1:
            return reasons.card_after_joker()
        more = bool(self.deal.cards)
        return reasons.cards_to_come(count=owed, more=more, causes=causes, turns=self.turns)

    def _reason(self, cards: list[Card], options: list[Card], second: Card | None) -> Reason:
        name, story = self.who.name, tuple(self.story)
        details = list(self._details(cards, options))
        if self.system.ace == "choice" and any(map(is_ace, cards)):
            details.append(reasons.ace_counted(value=KING if self.deal.ace_high else 1))
        if second:
            details.append(reasons.second_turn(joker=self._as_known(second)))
        if self.deal.held_over:
            details.append(reasons.turn_on_hold())
        if story and not details and len(cards) == 1 and not (cards[0] in JOKERS or self.end):
            return Reason(name, deeds=story)
        known = [self._as_known(card) for card in cards]
        shown = reasons.cards(cards=known) if known[1:] else reasons.card(card=known[0])
        return Reason(name, shown, tuple(details), story, tuple(self._asides(cards)))

    def _asides(self, cards: list[Card]) -> Iterator[Message]:
        if self._key(cards[0]) is None and not self.system.backfires(cards[0]):
            yield reasons.joker_any_time() if cards[1:] else reasons.any_time()
        elif self.end:
            yield reasons.fixed_place(place=self.end)
        if self.system.backfires(cards[-1]) and cards[-1] not in self.deal.guessed:
            yield reasons.joker_backfires()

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
