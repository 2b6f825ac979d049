"""Places and seats as the second release stored them, in the picture and in card widths."""

import json

import pytest

from firmware_host import snaps
from firmware_host.store import Bucket, Database
from firmware_host.table import Table
from firmware_host.wording import in_language
from tests.service.helpers import TRIO
from tests.sight.mats import Stepper
from tests.sight.test_places import PLACES, deal
from tests.snaps.helpers import PLANE, SIZE, hands_in
from tests.snaps.test_matching import CARDS, OVAL, at_their_seats


def table_with(database, party, **rows):
    for name, value in rows.items():
        Bucket(database, "table").put(name.replace("_", " "), json.dumps(value).encode())
    table = Table(database)
    table.do({"type": "set_party", "party": party})
    return table


@pytest.mark.slow
def test_released_places_still_take_their_cards():
    places = [[x / 1280, y / 720, 0.22, 0.39] for x, y in PLACES]
    with Database() as database:
        table = table_with(database, TRIO, preferences={"version": 1, "places": places})
        Stepper(table).show(deal("KS", "7H", "2C"), 4)
        assert table.public["cards"] == {"Ana": "KS", "Bo": "7H", "Orc": "2C"}


def test_released_seats_still_name_their_hands():
    positions = {
        zone: {"at": [at.real, at.imag], "name": name}
        for zone, (name, at) in enumerate(OVAL.items(), 1)
    }
    party = {"combatant": [{"name": name} for name in OVAL]}
    with Database() as database:
        table = table_with(database, party, photo_positions={"positions": positions})
        draft = snaps.draft_of(at_their_seats(*OVAL), PLANE, SIZE, lambda card: 1)
        assert hands_in(in_language(table.sight.review(draft))) == CARDS
