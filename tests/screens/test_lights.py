"""The strip's patterns, the matrix's sign, and the cues that they share with the buzzer."""

from itertools import pairwise

import pytest

from firmware_host.screens import Lights, Sign, StripLayout, cues_between, sign_text, tune_for
from tests.screens.gallery import FIVE, FOES, PACKS, SLEEVE, TIED
from tests.screens.helpers import NEXT, view_of

MOMENTS = [step / 20 for step in range(80)]
UNDEALT = dict.fromkeys(FIVE, "")
DARK = (0, 0, 0)


def leds(lights, now=0.0):
    pixels = lights.at(now)
    return [tuple(pixels[at : at + 3]) for at in range(0, len(pixels), 3)]


def zone(lights, number, now=0.0):
    return leds(lights, now)[6 * number - 6 : 6 * number]


def level(lights, number, now=0.0):
    return max(map(sum, zone(lights, number, now)))


def chaos(hands, *then, **more):
    return view_of(hands, *then, rules="chaos-2", **more)


def test_now_outshines_next_which_outshines_the_rest_and_acted_is_dimmest():
    lights = Lights(StripLayout(), view_of(FIVE, NEXT, NEXT))
    acted, now, following, later = (level(lights, number) for number in range(1, 5))
    assert now > following > later > acted > 0
    assert leds(lights)[30:] == [DARK] * 30
    assert not lights.is_moving(0)


@pytest.mark.parametrize("cues", [(), ("cheer",), ("dread",), ("neutral",), ("reveal", "cheer")])
def test_now_is_steady_and_the_brightest_whatever_the_colours_and_whatever_else_plays(cues):
    layout = StripLayout(colours=("#000040", *["#ffffff"] * 9))
    late = {"type": "add", "combatants": [{"name": "Di"}]}
    lights = Lights(layout, view_of(FIVE | {"Bo": "RJ"}, NEXT, late), cues)
    for now in MOMENTS:
        assert zone(lights, 1, now) == [(0, 0, 255)] * 6
        assert max(map(sum, leds(lights, now)[6:])) < 255


def test_every_member_of_a_shared_slot_is_lit():
    lights = Lights(StripLayout(), chaos(TIED, NEXT, NEXT))
    assert [n for n in range(1, 7) if max(zone(lights, n)[0]) == 255] == [3, 4, 5]


def test_a_zone_takes_its_combatants_colour_at_the_set_brightness():
    view = view_of(FIVE, NEXT, sheets={"Ana": {"colour": "#00ff00"}})
    assert zone(Lights(StripLayout(brightness=0.4), view), 1) == [(0, 102, 0)] * 6


@pytest.mark.parametrize(("count", "zones"), [(60, 10), (60, 7), (61, 20), (5, 10)])
def test_the_strip_is_shared_equally_in_zone_order(count, zones):
    shares = [StripLayout(count).leds_of(number, zones) for number in range(1, zones + 2)]
    assert [led for share in shares for led in share] == list(range(count))
    assert max(map(len, shares)) - min(map(len, shares[:-1])) <= 1


def test_segments_can_be_placed_and_a_zone_without_one_is_unlit():
    lights = Lights(StripLayout(12, segments=((12, 10), (1, 2))), view_of(FIVE, NEXT))
    assert [led for led, light in enumerate(leds(lights), 1) if any(light)] == [1, 2, 10, 11, 12]


def test_a_shared_stretch_shows_whoever_matters_most():
    layout = StripLayout(12, segments=((1, 2), (), (3, 4)), others=(11, 12))
    sheets = {"Bo": {"colour": "#0000ff"}, "Zoë": {"colour": "#00ff00"}}
    turns = (Lights(layout, view_of(FIVE, *[NEXT] * turn, sheets=sheets)) for turn in (2, 4))
    assert [leds(lights)[-1] for lights in turns] == [(0, 0, 255), (0, 255, 0)]


def test_a_summons_lights_its_owners_stretch_and_not_the_gms():
    layout = StripLayout(12, segments=((1, 2),), others=(11, 12))
    lights = Lights(layout, view_of(FIVE | {"Wolf": ""}, NEXT, sheets=PACKS))
    assert [led for led, light in enumerate(leds(lights), 1) if 255 in light] == [1, 2]


def test_a_reminder_adds_white_to_the_turn_and_a_sleeve_leaves_gaps():
    reminded = zone(Lights(StripLayout(), view_of(FIVE, *[NEXT] * 3, rules="swade-chase")), 3)
    assert (max(reminded[0]), reminded[1]) == (255, (68, 68, 68))
    sleeved = view_of({"Ana": "KS 3C", "Bo": "QH"}, NEXT, SLEEVE, rules="deadlands")
    assert [any(led) for led in zone(Lights(StripLayout(), sleeved), 1)] == [True, False] * 3


def test_only_a_zone_that_waits_for_a_card_pulses():
    lights = Lights(StripLayout(), view_of(FIVE | {"Bo": ""}))
    pulsing = [n for n in range(1, 11) if len({level(lights, n, now) for now in MOMENTS}) > 1]
    assert pulsing == [2]
    assert lights.is_moving(0)


def test_the_heartbeat_quickens_as_cards_go_face_down():
    def beats(dealt):
        view = chaos(UNDEALT, face_down=dict.fromkeys(range(1, dealt + 1), 1))
        peaks = [level(Lights(StripLayout(), view), 1, step / 50) > 110 for step in range(250)]
        return sum(now and not before for before, now in pairwise(peaks))

    assert beats(5) > beats(1) > 0


def test_the_reveal_lights_the_zones_in_turn_order():
    view = chaos({"Ana": "9S", "Bo": "2S", "Cy": "KS", "Di": "5S"})
    lights = Lights(StripLayout(), view, ("reveal",))

    def first_lit(number):
        return next(now for now in MOMENTS if level(lights, number, now))

    assert first_lit(2) < first_lit(4) < first_lit(1) < first_lit(3)


def test_a_cheer_is_a_rainbow_and_dread_is_red_and_both_end():
    view = view_of(FIVE, NEXT)
    cheer, dread = (Lights(StripLayout(), view, (cue,)) for cue in ("cheer", "dread"))
    assert len(set(leds(cheer, 0.2)[6:])) > 10
    assert {light[1:] for now in MOMENTS[:50] for light in leds(dread, now)[6:]} == {(0, 0)}
    assert leds(cheer, 4) == leds(dread, 4) == leds(Lights(StripLayout(), view))
    assert (cheer.is_moving(1), cheer.is_moving(4)) == (True, False)


def test_a_flourish_plays_on_through_the_next_view():
    cheering = Lights(StripLayout()).showing(view_of(FIVE), ("cheer",), 10)
    assert cheering.showing(view_of(FIVE, NEXT), ("lock in",), 11).is_moving(12)


def test_the_cues_of_a_chaos_round():
    undealt = dict.fromkeys(TIED, "")
    views = [
        chaos(undealt),
        chaos(undealt, face_down={1: 1}),
        chaos(undealt, face_down=dict.fromkeys(range(1, 7), 1)),
        chaos(undealt | {"Cy": "RJ"}, face_down=dict.fromkeys(range(1, 6), 1)),
        chaos(TIED),
        chaos(TIED, mat="moving"),
        chaos(TIED, NEXT),
        chaos(TIED, NEXT, {"type": "end_turn", "name": "Ana"}),
    ]
    assert list(map(cues_between, views, views[1:])) == [
        (), ("all face down",), ("cheer",), ("reveal",), (), ("lock in",), (),
    ]  # fmt: skip


def test_a_foes_joker_sounds_unlike_a_players():
    before = view_of(UNDEALT, sheets=FOES)
    cheer, dread = (
        cues_between(before, view_of(FIVE | {name: "BJ"}, sheets=FOES)) for name in ("Ana", "Ogre")
    )
    assert (cheer, dread) == (("cheer",), ("dread",))
    rising, falling = ([hertz for hertz, _ in tune_for(cues) if hertz] for cues in (cheer, dread))
    assert rising[0] < rising[-1]
    assert falling[0] > falling[-1]


def test_a_joker_is_cheered_once_though_its_colour_is_put_right_or_its_holder_renamed():
    rename = {"type": "edit", "name": "Ana", "changes": {"name": "Anna"}}
    assert cues_between(view_of(FIVE | {"Ana": "RJ"}), view_of(FIVE | {"Ana": "BJ"}, rename)) == ()


def test_a_restart_replays_no_cue():
    assert cues_between(None, chaos(TIED, NEXT)) == ()


@pytest.mark.parametrize(
    ("view", "text"),
    [
        (lambda: view_of({}), "Deal"),
        (lambda: view_of(FIVE | {"Bo": ""}), "4/5"),
        (lambda: view_of(FIVE, NEXT, NEXT), "Bo"),
        (lambda: chaos(TIED, NEXT), "Ana + Goblins"),
    ],
)
def test_the_sign_says_who_is_up(view, text):
    assert sign_text(view()) == text


def test_a_long_sign_scrolls_from_its_first_letter_to_its_last():
    sign, whole = Sign("Ксения + Goblins", 32), Sign("Ксения + Goblins", 200).at(0)
    line = whole.crop((whole.getbbox()[0], 0, whole.getbbox()[2], 8))
    assert sign.at(0) == line.crop((0, 0, 32, 8))
    assert line.crop((line.width - 32, 0, line.width, 8)) in [sign.at(2 * now) for now in MOMENTS]
    assert (sign.is_moving(0), Sign("Bo", 32).is_moving(0)) == (True, False)
