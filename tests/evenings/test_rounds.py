"""A few of the benchmark's rounds, and proof that its judge can fail them."""

from dataclasses import replace

import pytest

from firmware_host.store import Database
from firmware_host.table import Table
from tests.benchmarks.rounds import play
from tests.evenings.group import play_fight
from tests.evenings.parties import SYSTEMS
from vision import Recogniser


@pytest.mark.parametrize("rules", ["dnd", "chaos-2", "swade"])
def test_rounds_are_followed_with_no_tap(rules):
    judge = play(len(SYSTEMS) + SYSTEMS.index(rules), rounds=2, recogniser=Recogniser())
    assert [(each.rules, each.faults) for each in judge.rounds] == [(rules, {})] * 2, "\n".join(
        judge.diary
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_system_is_followed_when_the_mat_is_told_what_lies_there(rules):
    judge = play(SYSTEMS.index(rules), rounds=3, recogniser=Recogniser(), told=True)
    assert [each.faults for each in judge.rounds] == [{}] * 3, "\n".join(judge.diary)


class Mistaken(Recogniser):
    def __init__(self, mistake):
        super().__init__()
        self.mistake = mistake

    def survey(self, *arguments, **options):
        found = super().survey(*arguments, **options)
        sightings = tuple(self.mistake(seen) if seen.card else seen for seen in found.sightings)
        return replace(found, sightings=sightings)


def swap_the_red_suits(sighting):
    return replace(sighting, card=sighting.card.translate(str.maketrans("HD", "DH")))


def doubt_the_hearts(sighting):
    return replace(sighting, sure=sighting.sure and "H" not in sighting.card)


@pytest.mark.parametrize(
    ("mistake", "fault"), [(swap_the_red_suits, "wrong order"), (doubt_the_hearts, "tap")]
)
def test_the_judge_catches_a_bad_recogniser(mistake, fault):
    with Database() as database:
        judge = play_fight(Table(database, Mistaken(mistake)), seed=0, rounds=1)
    assert list(judge.rounds[0].faults) == [fault]
