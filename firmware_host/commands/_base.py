"""What all commands share."""

from abc import abstractmethod
from random import Random
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from firmware_host.rules import Fight, parse_card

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
    def describe(self, before: Fight, after: Fight) -> str: ...


class Named(Action):
    name: Text

    def who(self, fight: Fight) -> str:
        return fight.named(self.name).name
