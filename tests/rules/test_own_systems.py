"""Systems as data: a group's own, and those that ship."""

from dataclasses import replace
from itertools import product

import pytest

from firmware_host import rules, systems, view
from firmware_host.errors import UserError
from firmware_host.rules import (
    RARE_OPTIONS,
    SYSTEMS,
    Fight,
    RuleError,
    find_system,
    portable,
)
from firmware_host.text import Report, parse_system, system_text
from firmware_host.wording import in_language
from tests.rules.helpers import Table, sheet

HANDS = {"Ana": "AS", "Bo": "7C", "Cy": "7H", "Di": "KD", "Ed": "2S"}


def own(base="dnd", **changes):
    return {"based_on": base, **changes}


@pytest.mark.parametrize(
    ("changes", "order"),
    [
        ({}, "Di Cy Bo Ed Ana"),
        ({"first": "lowest"}, "Ana Ed Cy Bo Di"),
        ({"ace": "high"}, "Ana Di Cy Bo Ed"),
        ({"first": "lowest", "ace": "high"}, "Ed Cy Bo Di Ana"),
        ({"ties": "together"}, "Di Bo+Cy Ed Ana"),
    ],
)
def test_the_options_set_the_order(changes, order):
    assert Table(own(**changes), **HANDS).rest_of_round() == order.split()


def test_an_ace_by_choice_works_from_either_end():
    table = Table(own(ace="choice", ties="together"), Ana="AS", Bo="KH", Cy="2D")
    assert table.order == ["Bo", "Cy", "Ana"]
    assert table.do("choose_ace", "Ana").order == ["Ana+Bo", "Cy"]


def test_jokers_can_go_first_or_be_left_out():
    table = Table(own(joker="first", first="lowest"), Ana="AS", Bo="BJ", Cy="RJ")
    assert (table.order, table.public()["anytime"]) == (["Cy", "Bo", "Ana"], [])
    Table(own(joker="none"), Ana="").refuses("Joker does not belong", "add_card", "Ana", card="RJ")


def test_a_second_turn_joker_is_not_one_of_the_cards_due():
    table = Table(own(joker="second turn"), Ana=sheet("RJ 4C", alert=True), Bo="9H")
    assert table.public()["waiting"] == {"Ana": 1}
    assert table.deal(Ana="KS").rest_of_round() == ["Ana", "Ana", "Bo"]


def test_throwbacks_count_from_the_worst_rank_when_the_lowest_is_first():
    table = Table(
        own(first="lowest"), Ana=sheet("QS", dex=2), Bo=sheet("JS", dex=2), Cy=sheet("2S", dex=-2)
    )
    assert table.public()["may_throw_back"] == ["Ana"]
    assert table.hand("Cy").must_throw_back == "2S"
    assert table.deal(Ana="3D").hand("Ana").card == "3D"


def test_dealt_once_a_hand_stays_as_it_was():
    table = Table(own(deal="once"), Ana=sheet(dex=5), Bo="9H").do(
        "modify", "Ana", modifier="advantage"
    )
    table.deal(Ana="2S 3S 4S").do("next").do("new_round")
    assert (table.order, table.hand("Ana").card) == (["Bo", "Ana"], "4S")
    assert table.public()["may_throw_back"] == []
    table.refuses("only one a fight", "modify", "Bo", modifier="advantage")


@pytest.mark.slow
def test_every_combination_of_options_plays_a_round():
    options = {key: [*choices] for key, (_, choices) in SYSTEMS["dnd"].form.items()}
    keys = [key for key in options if key not in RARE_OPTIONS]
    # Ties by side differ from ties by suit only where there are foes.
    for values in product(*(options[key][: 2 if key == "ties" else None] for key in keys)):
        changes = dict(zip(keys, values, strict=True))
        table = Table(own(**changes), Ana="AS", Bo=sheet("7H 2C", turns=2))
        assert sorted(table.rest_of_round()) == ["Ana", "Bo", "Bo"], changes


def test_dice_take_the_options_that_mean_something_to_them():
    table = Table(
        own("d20", first="lowest", ties="together"), Ana=sheet("9", bonus=2), Bo="11", Cy="3"
    )
    assert table.order == ["Cy", "Ana+Bo"]


def test_each_throwback_feature_has_its_own_limit():
    ana = {"dex": 3, "second_throwback_up_to": 8}
    table = Table(Ana=sheet("2S 7S", **ana), Bo=sheet("6H 7H", **ana), Cy=sheet("6D 2D", **ana))
    assert table.public()["may_throw_back"] == ["Ana"]
    table = Table(own(traits={"luck": {"throwback": 9}}), Ana=sheet("2S 9S", dex=2, luck=True))
    assert table.hand("Ana").may_throw_back == "9S"
    assert table.deal(Ana="3S").hand("Ana").may_throw_back is None


def test_a_file_adds_changes_and_drops_traits_and_modifiers():
    traits = {"Scout": {"cards": 2}, "alert": {"cards": 3}, "major_drawbacks": False}
    table = Table(
        own(traits=traits, modifiers={"slow": {"cards": -1}}), Ana=sheet(scout=1, alert=1)
    )
    assert table.do("modify", "Ana", modifier="slow").hand("Ana").due == 5
    table.refuses("not of", "edit", "Ana", changes={"major_drawbacks": 1})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('first = "lowest"', "Say which system"),
        ('based_on = "dnb"', "Did you mean 'dnd'"),
        ('based_on = "dnd"\nfrist = "lowest"', "Did you mean 'first'"),
        ('based_on = "dnd"\njoker = "twice"', "joker must be 'any time', 'second turn', 'first'"),
        ('based_on = "dnd"\nace = 14', "ace must be"),
        ('based_on = "dnd"\nfirst = lowest', "not valid TOML"),
        ('based_on = "d20"\nace = "high"', "ace is about cards"),
        ('based_on = "d20"\ndeck = "ten"', "deck is about cards"),
        ('based_on = "dnd"\nrolled = true', "dnd is dealt"),
        ('based_on = "dnd"\n[traits.turns]\ncards = 1', "Every sheet has that key"),
        ('based_on = "dnd"\n[traits.dex]\ndoubled_by = "keen"', r"dex\]: Unknown trait 'keen'"),
        ('based_on = "dnd"\n[traits.x]\nleast = 3', "from least to most"),
        ('based_on = "dnd"\n[modifiers.x]', "does nothing"),
        ('based_on = "dnd"\n[[traits]]\ncards = 1', "its own heading"),
        ('[[combatant]]\nname = "Ana"', "a party, not a system"),
        ("a." * 9000 + "b = 1", "too many dotted keys"),
        ("#" * 70_000, "64 KB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_in_a_file_is_refused_with_the_reason(text, words):
    with pytest.raises(UserError, match=f"^ours.toml: .*{words}"):
        parse_system(text.encode(), "ours.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_type_and_save_it(encoding):
    text = 'Title = "Zoë’s règles"\r\n"Based On" = "D20"\r\nFIRST = " Low "\r\ndeal = "every-round"'
    clean = {"title": "Zoë’s règles", "based_on": "D20", "first": "lowest", "deal": "each round"}
    assert parse_system(text.encode(encoding), "ours.toml", Report({"encoding": "auto"})) == clean


@pytest.mark.parametrize("name", systems.NAMES)
def test_a_shipped_file_is_one_that_a_user_could_have_written(name):
    system = find_system(parse_system(system_text(name).encode(), "copy.toml"))
    shipped = find_system(name)
    worded = {key: getattr(shipped, key) for key in ("terms", "worded_title", "worded_summary")}
    assert replace(system, id=name, name=name, example=name, definition="", **worded) == shipped


@pytest.mark.parametrize("name", systems.NAMES)
def test_any_part_of_a_shipped_system_can_be_dropped(name):
    for kind in ("traits", "modifiers", "counters"):
        for part in getattr(SYSTEMS[name], kind):
            rest = getattr(find_system(own(name, **{kind: {part.key: False}})), kind)
            assert part.key not in [each.key for each in rest]


def test_a_fight_and_a_party_carry_their_system():
    table = Table(own(title="Tuesday's rules", first="lowest"), Ana="KS", Bo="2H")
    table.fight = Fight.from_json(table.fight.to_json())
    assert (table.public()["title"], table.order) == ("Tuesday's rules", ["Bo", "Ana"])
    for fight in (
        rules.set_party(Fight(), rules.party_of(table.fight)),
        rules.end_fight(table.fight),
    ):
        assert fight.system == table.fight.system
    assert table.do("set_rules", rules="dnd").order == ["Ana", "Bo"]


def test_a_system_cannot_pass_for_a_shipped_one():
    assert find_system(own(title="DnD", first="lowest")).name not in SYSTEMS


def test_traits_survive_a_party_saved_under_other_rules():
    fight = rules.set_rules(
        rules.add(Fight("dnd"), {"name": "Ana", "dex": 3, "alert": True}), "d20"
    )
    loaded = rules.set_party(Fight(), rules.party_of(fight))
    (ana,) = rules.party_of(rules.set_rules(loaded, "dnd"))["combatant"]
    assert ana == {"name": "Ana", "zone": 1, "dex": 3, "alert": True}
    assert rules.add(Fight("age"), portable(ana)).named("Ana").traits == {"dex": 3, "alert": 1}
    with pytest.raises(RuleError, match="dex is a trait of dnd, age, not of yze"):
        rules.add(Fight("yze"), ana)


def test_the_sample_deal_shows_the_options():
    rows = in_language(view.sample(own(first="lowest", ties="together", joker="second turn")))[
        "rows"
    ]
    assert [(row["place"], row["label"]) for row in rows] == [
        *[("1", "A♠"), ("2", "3♦"), ("3", "5♠"), ("4", "5♠")],
        *[("5=", "7♥"), ("5=", "7♣"), ("6", "10♣"), ("7", "K♦")],
    ]
