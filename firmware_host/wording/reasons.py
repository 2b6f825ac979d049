"""Why a combatant stands where they do: "Ana: Q♦, best of 2 (Alert)"."""

from dataclasses import dataclass

from firmware_host.wording._cards import card_label, count_cards, rank_name
from firmware_host.wording._message import Message, worded


@dataclass(frozen=True)
class Reason:
    """Clauses about one combatant, which each display joins as far as it has room."""

    name: str
    shown: Message | None = None
    """The card or the total, which most displays already show beside the name."""
    details: tuple[Message, ...] = ()
    deeds: tuple[Message, ...] = ()
    """What they did or must do, each with them as its subject: "threw back 3♠"."""
    asides: tuple[Message, ...] = ()

    @property
    def clauses(self) -> tuple[Message, ...]:
        return (*filter(None, [self.shown]), *self.details, *self.deeds, *self.asides)

    @property
    def sentence(self) -> str:
        return self.caption if self._is_story else f"{self.name}: {self.caption}"

    @property
    def caption(self) -> str:
        """To go under their name."""
        if self._is_story:
            return f"{self.name} {self.remark}"
        if self.shown is None:
            return self.remark
        joint = " " if self.shown.code == "total" else ", "
        return self.shown.text + ((joint if self.details else "; ") + self.remark).rstrip("; ")

    @property
    def remark(self) -> str:
        """To go after their name and their card."""
        deeds = ("; then " if self._is_story else "; ").join(deed.text for deed in self.deeds)
        details = ", ".join(detail.text for detail in self.details)
        return "; ".join(filter(None, (details, deeds, *(aside.text for aside in self.asides))))

    @property
    def _is_story(self) -> bool:
        return bool(self.deeds) and not (self.shown or self.details)


def _because(causes: list[str]) -> str:
    return f" ({', '.join(causes)})" if causes else ""


@worded
def card(*, card: str) -> str:
    return card_label(card)


@worded
def cards(*, cards: list[str]) -> str:
    return ", ".join(map(card_label, cards))


@worded
def total(*, total: int) -> str:
    return str(total)


@worded
def rolled(*, roll: int, bonus: int) -> str:
    return f"(rolled {roll} {'+' if bonus > 0 else '−'} {abs(bonus)})"


@worded
def two_dice(*, roll: int, other: int, better: bool) -> str:
    return f"the {'better' if better else 'worse'} of {roll} and {other}"


@worded
def absent() -> str:
    return "absent"


@worded
def begins_on_hold() -> str:
    return "begins on Hold, so dealt no card"


@worded
def out() -> str:
    return "out"


@worded
def still_on_hold() -> str:
    return "on Hold from an earlier round, so dealt no card"


@worded
def not_dealt(*, causes: list[str]) -> str:
    return "not dealt" + _because(causes)


@worded
def cards_to_come(*, count: int, more: bool, causes: list[str]) -> str:
    return f"{count_cards(count, 'more' if more else '')} to come{_because(causes)}"


@worded
def yet_to_roll() -> str:
    return "yet to roll"


@worded
def card_after_joker() -> str:
    return "a Joker, so another card to come"


@worded
def ace_counted(*, value: int) -> str:
    return f"counted as {value}"


@worded
def second_turn(*, joker: str) -> str:
    return f"with a second turn for the {card_label(joker)}"


@worded
def set_by_gm() -> str:
    return "set by the GM"


@worded
def handed_over() -> str:
    return "handed over by a Tactician"


@worded
def best_of(*, count: int, causes: list[str]) -> str:
    return f"best of {count}{_because(causes)}"


@worded
def chosen_from(*, count: int, causes: list[str]) -> str:
    return f"chosen from {count}{_because(causes)}"


@worded
def worst_of(*, count: int, causes: list[str]) -> str:
    return f"worst of {count}{_because(causes)}"


@worded
def joker_kept_from(*, count: int, causes: list[str]) -> str:
    return f"kept from {count}{_because(causes)}"


@worded
def joker_lost() -> str:
    return "so the Joker is lost"


@worded
def plain_while_down() -> str:
    return "one plain card while down"


@worded
def extra_cards_cancel(*, causes: list[str]) -> str:
    return f"extra cards cancel{_because(causes)}"


@worded
def must_throw_back(*, card: str) -> str:
    return f"must throw back the {rank_name(card)}"


@worded
def threw_back(*, card: str, drew: str, forced: bool, kept: bool) -> str:
    new = card_label(drew)
    outcome = f"kept it: the {new} was worse" if kept else f"drew {new}"
    return f"{'had to throw' if forced else 'threw'} back {card_label(card)} and {outcome}"


@worded
def spent_benny(*, card: str) -> str:
    return f"spent a Benny for {card_label(card)}"


@worded
def any_time() -> str:
    return "acts at any time"


@worded
def place_adjusted() -> str:
    return "place adjusted"


@worded
def exchanged() -> str:
    return "by an exchange of cards"


@worded
def kept_from_last_round() -> str:
    return "kept from last round"


@worded
def will_keep(*, cards: list[str]) -> str:
    return f"keeps the {', '.join(map(card_label, cards))} next round"


@worded
def modifier_to_come(*, label: str, amount: int) -> str:
    return f"{label}{f' {amount}' if amount > 1 else ''} next round"
