"""What all commands share."""

from abc import abstractmethod
from random import Random
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from firmware_host.rules import Combatant, Fight, parse_card
from firmware_host.wording import Message, fight_log

Text = Annotated[str, Field(max_length=200)]
TypedCard = Annotated[Text, AfterValidator(parse_card)]
Number = Annotated[int, Field(strict=True, ge=-1000, le=1000)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Action(Model):
    """One change to a fight: its fields, what it does, and its line in the GM's log."""

    @abstractmethod
    def run(self, fight: Fight, dice: Random) -> Fight: ...

    @abstractmethod
    def describe(self, before: Fight, after: Fight) -> Message: ...


class Named(Action):
    name: Text
    """Or an id."""

    def who(self, fight: Fight) -> Combatant:
        return fight.named(self.name)

    def hand(self, before: Fight, after: Fight) -> Message:
        """What their hand has come to."""
        return after.hand(after.named(self.who(before).id)).why.sentence


def called(who: Combatant, member: int | None) -> Message | str:
    return fight_log.member(name=who.name, number=member) if member and who.count > 1 else who.name
