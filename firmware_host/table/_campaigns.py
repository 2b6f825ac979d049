"""The campaign that is at the table, and the switch to another."""

from collections.abc import Callable

from firmware_host.library import Campaign, Library
from firmware_host.rules import Fight
from firmware_host.store import OPEN_CAMPAIGN, Bucket, Database
from firmware_host.table._undo import UndoStack
from firmware_host.wording import Message, storage
from firmware_host.wording.names import FIRST_TITLES

FIRST_CAMPAIGN = FIRST_TITLES["campaign"].english
NAME_ROW = "campaign"


class OpenCampaign:
    """`switched` is called once another's fight and rows are in place, with any warning."""

    def __init__(
        self,
        database: Database,
        library: Library,
        steps: UndoStack,
        switched: Callable[[Message | None], None],
    ) -> None:
        self._attachments, self._saved = database.attachments, library.campaigns
        self._steps, self._switched = steps, switched
        self._table, self._rows = Bucket(database, "table"), Bucket(database, OPEN_CAMPAIGN)
        self._call((self._table.get(NAME_ROW) or FIRST_CAMPAIGN.encode()).decode())
        if self._saved.get(self.name) is None:
            self.store()

    def new(self, name: str) -> None:
        self._saved.keep(name, self._empty(), replace=False)
        self.open(name)

    def open(self, name: str) -> None:
        if name != self.name:
            coming = Campaign.read(self._saved.load(name))
            fight = Fight.from_json(coming.fight)
            self._park()
            self._take_up(name, coming, fight)

    def rename(self, name: str, to: str) -> None:
        self._saved.rename(name, to)
        if name == self.name:
            self._call(to)

    def delete(self, name: str) -> None:
        if name != self.name:
            self._saved.delete(name)
        elif other := next((each for each in self._saved.names() if each != name), None):
            self.open(other)
            self._saved.delete(name)
        else:
            self._park()
            self._saved.delete(name)
            blank = Campaign.read(self._empty())
            self._take_up(FIRST_CAMPAIGN, blank, Fight.from_json(blank.fight))

    def give_way(self, name: str, title: str) -> None:
        """This campaign is empty, and one from a backup takes the table, if it can as `title`."""
        empty, is_untouched = self.name, self._steps.is_untouched
        self.open(name)
        if empty != name and empty.casefold() in (title.casefold(), FIRST_CAMPAIGN.casefold()):
            if is_untouched:
                self._saved.forget(self._saved.load(empty))
                self._saved.remove(empty)
            else:
                self._saved.delete(empty, "replaced")
        if title.casefold() not in map(str.casefold, self._saved.names()):
            self.rename(name, title)

    def store(self, history: str | None = None) -> None:
        """Brings its row in the library up to date."""
        self._saved.put(self.name, self.as_stored(history))

    def as_stored(self, history: str | None = None) -> bytes:
        return Campaign.of(self._steps.fight, rows=self._rows.rows(), history=history).body()

    def _park(self) -> None:
        self.store(self._attachments.add(self._steps.history.dump()))

    def _take_up(self, name: str, campaign: Campaign, fight: Fight) -> None:
        history = self._attachments.get(campaign.history) if campaign.history else None
        self._steps.switch_to(fight, history)
        self._rows.replace_all(campaign.rows)
        self._call(name)
        self._saved.forget(campaign.body())
        self.store()
        is_lost = campaign.history and history is None
        self._switched(storage.history_lost(campaign=name) if is_lost else None)

    def _empty(self) -> bytes:
        return Campaign.of(Fight().salted(self._steps.fight.salt)).body()

    def _call(self, name: str) -> None:
        self.name = name
        self._table.put(NAME_ROW, name.encode())
