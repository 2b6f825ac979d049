"""What the order should be, worked out without any of the code that is being judged."""

from dataclasses import dataclass, field
from itertools import groupby

JOKERS = ("RJ", "BJ")
TEN_CARD_SYSTEMS = ("year-zero", "dragonbane")
FACES = {"A": 1, "J": 11, "Q": 12, "K": 13}
EXTRA_CARDS = {
    "bonus_cards": 1,
    "penalty_cards": -1,
    "alert": 1,
    "minor_drawbacks": -1,
    "major_drawbacks": -2,
    "training": 1,
    "assets": 1,
    "inability": -1,
    "initiative_focus": 1,
    "quick_reflexes_journeyman": 1,
    "combat_veteran": 1,
    "level_headed": 1,
    "improved_level_headed": 2,
    "hesitant": -1,
    "fast_reflexes": 1,
    "lightning_fast": 1,
}


@dataclass
class Seat:
    """One combatant, with the cards that still count for them this round."""

    rules: str
    sheet: dict
    cards: list[str] = field(default_factory=list)
    chosen: str | None = None
    ace_high: bool = False
    forced: bool = False
    has_thrown: bool = False
    bennies: int = 0
    raises: int = 0
    """In Deadlands, the further cards that the Quickness roll has earned."""

    @property
    def name(self):
        return self.sheet["name"]

    @property
    def zone(self):
        return self.sheet["zone"]

    @property
    def chaos(self):
        return self.rules.startswith("chaos")

    @property
    def ten(self):
        return self.rules in TEN_CARD_SYSTEMS

    @property
    def deadlands(self):
        return self.rules == "deadlands"

    @property
    def turns(self):
        return self.sheet.get("turns", 1)

    @property
    def extra(self):
        """Bonus cards, less penalty cards."""
        return 0 if self.chaos else sum(n * self.trait(key) for key, n in EXTRA_CARDS.items())

    @property
    def owed(self):
        if self.chaos:
            return int(all(card in JOKERS for card in self.cards))
        return max(self.turns + abs(self.extra) + self.bennies + self.raises - len(self.cards), 0)

    @property
    def ready(self):
        return not self.owed and not self.must_throw_back

    @property
    def must_throw_back(self):
        ranks = -self.trait("dex") // (2 if self.trait("alert") else 1)
        if self.chaos or self.owed or self.forced or ranks <= 0:
            return None
        high = [card for card in self.cards if card not in JOKERS and self.value(card) > 13 - ranks]
        return max(high, key=self.worth, default=None)

    @property
    def may_throw_back(self):
        if self.chaos or self.ten or self.deadlands or not self.ready:
            return None
        limit = max(
            self.trait("dex") * (2 if self.trait("alert") else 1),
            self.trait("speed_edge"),
            self.trait("move"),
            self.trait("quickness_die") - 1,
            5 * self.trait("quick"),
            self.trait("throwback_up_to"),
        )
        again = self.rules == "swade" and self.trait("quick")
        card = (max if again else min)(self.cards, key=self.worth)
        is_open = (again or not self.has_thrown) and card not in JOKERS
        return card if is_open and self.value(card) <= limit else None

    @property
    def card(self):
        """The card that counts."""
        if self.chaos:
            return self.cards[-1]
        if self.deadlands:
            return max(self.in_use, key=self.worth, default="BJ")
        keeps_joker = self.rules == "swade" and self.trait("hesitant") and self.has_joker
        pick = min if self.extra < 0 and not keeps_joker else max
        return self.chosen or pick(self.cards, key=self.worth)

    @property
    def in_use(self):
        """A card for each turn."""
        if self.deadlands:
            return [card for card in self.cards if card != "BJ"]
        best = sorted(self.cards, key=self.worth, reverse=True)[: self.turns]
        return best if self.turns > 1 else [self.card]

    @property
    def has_joker(self):
        return any(card in JOKERS for card in self.cards)

    def trait(self, key):
        return int(self.sheet.get(key, 0))

    def value(self, card):
        if card[0] == "A" and (self.ace_high or self.rules in ("swade", "deadlands")):
            return 13 if self.chaos else 14
        return FACES.get(card[:-1]) or int(card[:-1])

    def worth(self, card):
        if card in JOKERS:
            return 99, card == "RJ"
        return self.value(card) * (-1 if self.ten else 1), "CDHS".index(card[-1])

    def take(self, card):
        """The next card dealt to this seat: one that is owed, or else a replacement."""
        if old := self.must_throw_back:
            self.cards.remove(old)
            self.forced = True
        elif old := self.may_throw_back:
            self.cards.remove(old)
            card, self.has_thrown = max(old, card, key=self.worth), True
        self.cards.append(card)


def outcome(seats):
    """The `order`, `anytime` and `cards` that should be shown, or None if the deal is not done."""
    if not seats or not all(seat.ready for seat in seats):
        return None
    cards = {seat.name: seat.card for seat in seats}
    if seats[0].chaos:
        return {"order": _chaos_order(seats), "anytime": [], "cards": cards}
    twins = groupby(ranked(seats), lambda turn: turn[1])
    return {
        "order": [[seat.name for seat, _ in turns] for card, turns in twins if card not in JOKERS],
        "anytime": [seat.name for seat, card in ranked(seats) if card in JOKERS],
        "cards": cards,
    }


def ranked(seats):
    """Each turn's seat and card, first to last."""
    turns = [(seat, card) for seat in seats for card in seat.in_use]
    if seats[0].chaos:
        return sorted(turns, key=lambda turn: turn[0].value(turn[1]))
    return sorted(turns, key=lambda turn: turn[0].worth(turn[1]), reverse=True)


def _chaos_order(seats):
    def value(seat):
        return seat.value(seat.card)

    order = []
    for _, tied in groupby(sorted(seats, key=value), value):
        slot = list(tied)
        order += [[seat.name for seat in slot], [seat.name for seat in slot if seat.has_joker]]
    return [slot for slot in order if slot]
