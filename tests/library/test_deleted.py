"""Nothing that the GM made is lost."""

import itertools
import time
from contextlib import suppress
from random import Random

import pytest

from firmware_host.errors import UserError
from firmware_host.library import _deleted, _library, _saved
from firmware_host.rules import Fight
from tests.service.helpers import TRIO
from tests.table.test_campaigns import do
from tests.table.test_table import opened

DAY_S = 24 * 3600


def put(table, name, *members, kind="group"):
    party = {"combatant": [{"name": member} for member in members]}
    return do(table, "put_saved", kind=kind, name=name, party=party, replace=True)


def groups(table):
    return {each["name"]: each["about"] for each in table.gm["setup"]["library"]["group"]}


def deleted(table):
    return [(each["kind"], each["name"]) for each in table.gm["setup"]["deleted"]]


def test_what_is_saved_over_or_deleted_comes_back_newest_first_across_a_restart(tmp_path):
    with opened(tmp_path, party=TRIO) as table:
        for member in "Rat", "Rat", "Bat":
            put(table, "Cellar", member)
        do(table, "save_party", name="Cellar")
        do(table, "delete_group", name="Cellar")
        do(table, "delete_party", name="Cellar")
    with opened(tmp_path) as table:
        assert deleted(table) == [("party", "Cellar"), ("group", "Cellar"), ("group", "Cellar")]
        for _ in range(2):
            do(table, "restore_deleted", kind="group", name="Cellar")
        assert groups(table) == {"Cellar": "Bat", "Cellar (restored)": "Rat"}
        with pytest.raises(UserError, match="not in Recently deleted"):
            do(table, "restore_deleted", kind="group", name="Cellar")


@pytest.mark.parametrize("in_use", [True, False])
def test_a_deleted_deck_comes_back(in_use):
    with opened() as table:
        do(table, "new_deck", name="Pirates")
        do(table, "use_deck", name="Pirates" if in_use else "My deck")
        do(table, "delete_deck", name="Pirates")
        state = do(table, "restore_deleted", kind="deck", name="Pirates")
        assert state["setup"]["decks"] == ["My deck", "Pirates"]


def test_edits_are_taken_back_one_by_one_and_the_fight_is_left_alone():
    with opened(party=TRIO) as table:
        revision = put(table, "Cellar", "Rat")["revision"]
        for name in "Bat", "Cat":
            change = {"type": "add", "combatants": [{"name": name}]}
            do(table, "edit_saved", kind="group", name="Cellar", change=change)
        do(table, "rename_saved", kind="group", name="Cellar", to="Attic")
        for left in "Rat, Bat", "Rat":
            edit = next(each for each in table.gm["setup"]["deleted"] if each["why"] == "edited")
            do(table, "restore_deleted", kind="group", name="Attic", id=edit["id"], replace=True)
            assert (groups(table), table.gm["revision"]) == ({"Attic": left}, revision)


def test_it_is_kept_for_thirty_days_and_then_goes_with_its_files(tmp_path, monkeypatch):
    with opened(tmp_path, party=TRIO) as table:
        do(table, "delete_campaign", name="My campaign")
    now = time.time()
    for days, count in (29.9, 1), (30.1, 0):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * DAY_S)
        with opened(tmp_path) as table:
            do(table, "keep_fight")
            assert len(deleted(table)) == len(list((tmp_path / "campaigns").iterdir())) == count


def test_when_it_is_full_old_edits_make_way_first(monkeypatch):
    monkeypatch.setattr(_deleted, "MOST_DELETED", 3)
    with opened() as table:
        put(table, "Attic", "Bat")
        do(table, "delete_group", name="Attic")
        put(table, "Cellar", "Rat")
        for count in range(2, 9):
            change = {"type": "edit", "name": "Rat", "changes": {"count": count}}
            do(table, "edit_saved", kind="group", name="Cellar", change=change)
        assert [name for _, name in deleted(table)] == ["Cellar", "Cellar", "Attic"]


def test_a_full_library_takes_no_more_but_is_no_bar_to_restoring():
    with opened() as table:
        put(table, "0", "Bat")
        for number in range(_saved.MOST_SAVED):
            table.library.groups.save(str(number), table.library.groups.party("0") | {"house": {}})
        with pytest.raises(UserError, match="room for 100"):
            put(table, "Cellar", "Rat")
        do(table, "restore_deleted", kind="group", name="0")
        assert len(groups(table)) == 101


def test_only_the_oldest_unused_portrait_makes_way(monkeypatch):
    monkeypatch.setattr(_library, "SPARE_PORTRAITS", 3)
    with opened(party=TRIO) as table:
        library = table.library
        parked, binned = (library.add_portrait(png, table.fight) for png in (b"a", b"b"))
        do(table, "edit", name="Ana", changes={"portrait": binned})
        do(table, "save_party", name="Tuesday")
        do(table, "delete_party", name="Tuesday")
        do(table, "edit", name="Ana", changes={"portrait": parked})
        do(table, "new_campaign", name="Friday")
        spare = [library.add_portrait(bytes([number]), Fight()) for number in range(5)]
        assert set(library.portraits.names()) == {parked, binned, *spare[2:]}


class Librarian:
    """Sends random commands. Each version of each thing holds a mark that no other has."""

    def __init__(self, table, dice):
        self.table, self.dice = table, dice
        self.marks = (f"M{number}" for number in itertools.count())

    def act(self):
        pick = self.dice.choice
        mark, kind = next(self.marks), pick(["party", "group"])
        name, other = (pick(["Cellar", "CELLAR", "Attic", "Cellar (restored)"]) for _ in range(2))
        party = {"combatant": [{"name": mark}]}
        system = {"title": name, "based_on": "dnd", "summary": mark}
        setup = self.table.gm["setup"]
        gone = pick(setup["deleted"] or [{"kind": kind, "name": name, "id": 1}])
        some_system = pick(setup["systems"] or [{"id": None}])["id"]
        join = {"type": "add", "combatants": party["combatant"]}
        any_kind = pick([kind, "system"])
        type_, fields = pick(
            [
                ("add", {"combatants": party["combatant"]}),
                ("save_party", {"name": name}),
                ("put_saved", {"kind": kind, "name": name, "party": party, "replace": True}),
                ("edit_saved", {"kind": kind, "name": name, "change": join}),
                ("save_system", {"system": system, "replace": pick([True, False])}),
                ("save_system", {"system": system, "id": some_system}),
                (
                    pick(["copy_saved", "rename_saved"]),
                    {"kind": any_kind, "name": name, "to": other},
                ),
                (f"delete_{any_kind}", {"name": name}),
                (f"{pick(['new', 'open', 'delete'])}_campaign", {"name": name}),
                ("rename_campaign", {"name": setup["campaign"], "to": name}),
                ("restore_deleted", {"kind": gone["kind"], "name": gone["name"]}),
                (
                    "restore_deleted",
                    {k: gone[k] for k in ("kind", "name", "id")} | {"replace": True},
                ),
            ]
        )
        with suppress(UserError):
            do(self.table, type_, **fields)

    def present(self):
        library = self.table.library
        for saved in library.parties, library.groups:
            for name in saved.names():
                yield saved.kind, *(sheet["name"] for sheet in saved.party(name)["combatant"])
        for name in library.systems.names():
            yield "system", library.system(name)["summary"]


@pytest.mark.parametrize("seed", range(3))
def test_after_random_commands_every_version_is_present_or_restorable(seed, tmp_path):
    with opened(tmp_path) as table:
        librarian, versions, seated = Librarian(table, Random(seed)), set(), set()
        for _ in range(150):
            librarian.act()
            versions.update(librarian.present())
            seated.update(who.name for who in table.fight.combatants)
    with opened(tmp_path) as table:
        assert len(deleted(table)) > 10
        for kind, name in deleted(table):
            do(table, "restore_deleted", kind=kind, name=name)
        assert set(Librarian(table, None).present()) == versions
        for name in table.gm["setup"]["campaigns"]:
            seated -= {who["name"] for who in do(table, "open_campaign", name=name)["combatants"]}
        assert (seated, table.gm["warnings"]) == (set(), [])
