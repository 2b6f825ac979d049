"""What a reader of files has to tell whoever chose the file, and to ask them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from firmware_host.errors import UserError
from firmware_host.wording import Message, Words, files

Tell = Callable[[Message], None]


@dataclass(frozen=True)
class Question:
    """Something that could be read in several ways, and the way that it was read."""

    key: str
    message: Message
    choices: Mapping[str, Words | str]
    chosen: str

    def view(self) -> dict[str, Any]:
        choices = [{"value": value, "label": label} for value, label in self.choices.items()]
        return {**self.message.view(), "key": self.key, "choices": choices, "chosen": self.chosen}


@dataclass
class Report:
    answers: Mapping[str, str] = field(default_factory=dict)
    """By each question's key. "auto" accepts Cardmat's guess."""
    is_preview: bool = False
    """The GM will see the outcome and the questions before anything is seated or saved."""
    notices: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def tell(self, notice: Message) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def ask(
        self,
        key: str,
        message: Message,
        choices: Mapping[str, Words | str],
        likely: str,
        *,
        remedy: Message | None = None,
    ) -> str:
        """The answer, or else the `likely` one.

        A `remedy` says that this is only a guess. With no answer and no preview, it is refused.
        """
        answer = self.answers.get(key, "")
        if remedy and not self.is_preview and answer not in (*choices, "auto"):
            raise UserError(files.unanswered(question=message, remedy=remedy))
        question = Question(key, message, choices, answer if answer in choices else likely)
        if question not in self.questions:
            self.questions.append(question)
        return question.chosen

    def view(self) -> list[Mapping[str, Any]]:
        return [*(each.view() for each in self.questions), *(each.view() for each in self.notices)]


@contextmanager
def terminal_report(tell: Tell | None, *, only_shown: bool) -> Iterator[Report]:
    """A terminal cannot answer. A guessed encoding will do if the text is `only_shown` there."""
    report = Report({"encoding": "auto"} if only_shown else {})
    yield report
    assumed = (
        files.assumed(question=each.message, answer=each.choices[each.chosen])
        for each in report.questions
    )
    if tell:
        for notice in (*assumed, *report.notices):
            tell(notice)
