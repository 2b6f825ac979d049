import json
import subprocess
import sys

import pytest
import tomli_w

from firmware_host.rules import SYSTEMS


@pytest.fixture
def party(tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("name,dex,alert,hidden\nAna,3,x,\nBo,3,,\nCy,,,\nSpy,,,x\n")
    return path


def test_the_worked_cases(rule_cases, cardmat, tmp_path):
    assert rule_cases
    path = tmp_path / "party.toml"
    for case in rule_cases:
        party = {"rules": case["rules"], "house": case.get("house", {}), "combatant": case["party"]}
        path.write_text(tomli_w.dumps(party))
        status, out, err = cardmat(
            *("order", "--json", "--party", path),
            *(f"{name}={','.join(cards)}" for name, cards in case["hands"].items()),
            *(f"--choose={name}={card}" for name, card in case.get("choose", {}).items()),
            *(f"--ace-high={name}" for name in case.get("ace_high", ())),
        )
        assert (status, err) == (0, ""), case["why"]
        result = json.loads(out)
        assert {key: result[key] for key in case["expect"]} == case["expect"], case["why"]


def test_json_has_exactly_the_promised_keys(cardmat, party):
    _, out, _ = cardmat("order", "--json", "--party", party, "cy=rj", "Bo=2♣", "ana=qs,TH")
    assert json.loads(out) == {
        "complete": True,
        "order": [["Ana"], ["Bo"]],
        "anytime": ["Cy"],
        "waiting": {},
        "cards": {"Ana": "QS", "Bo": "2C", "Cy": "RJ"},
        "may_throw_back": ["Bo"],
    }


def test_the_table_gives_places_cards_and_reasons(cardmat, party):
    _, out, _ = cardmat("order", "--party", party, "Ana=5s,qd", "Bo=3s,ad", "Cy=bj", "Spy=kc")
    assert out.splitlines() == [
        "D&D",
        "",
        "  any time  Cy   black Joker  acts at any time",
        "  1         Spy  K♣",
        "  2         Ana  Q♦           best of 2 (Alert)",
        "  3         Bo   3♠           threw back 3♠ and kept it: the A♦ was worse",
        "",
        "Ana may throw back the 5♠.",
    ]


def test_the_table_lists_a_hand_that_gives_no_turn(cardmat):
    _, out, _ = cardmat("order", "--rules", "deadlands", "Ana=as,5h", "Bo=bj")
    assert [line.split()[:2] for line in out.splitlines()[2:5]] == [
        ["1", "Ana"], ["2", "Ana"], ["Bo", "black"],
    ]  # fmt: skip


def test_an_incomplete_deal_is_no_error(cardmat, party):
    status, out, _ = cardmat("order", "--party", party, "Ana=5s", "Bo=")
    assert (status, "not complete" in out, "1 more card" in out) == (0, True, True)


def test_rules_overrides_the_party_and_d20_takes_rolls(cardmat, party):
    _, out, _ = cardmat(
        *("order", "--json", "--party", party, "--rules", "chaos-2", "--ace-high", "Ana"),
        *("Ana=as", "Bo=kd", "Cy=5c"),
    )
    assert json.loads(out)["order"] == [["Cy"], ["Ana", "Bo"]]
    _, out, _ = cardmat("order", "--json", "--rules", "d20", "Ana=4", "Bo=17")
    assert json.loads(out)["order"] == [["Bo"], ["Ana"]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--rules chaos Ana=KS", "Did you mean 'chaos-"),
        ("--rules missing.toml Ana=KS", "Cannot read the system file missing.toml"),
        ("Anna=KS", "'Anna'. Did you mean 'Ana'"),
        ("Cy=KZ", "Unknown card 'KZ'"),
        ("Cy=KS cy=QS", "Cy is named twice"),
        ("Cy=KS Bo=ks", "K♠ (KS) is already held by Cy"),
        ("Spy=KS Bo=ks", "K♠ (KS) is already held by Spy"),
        ("Cy=KS,QS", "Cy: the Q♠ (QS) is a card too many"),
        ("Ana=KS,QS --choose Ana=QH", "Q♥ (QH) is not held by Ana"),
        ("Cy=AS --ace-high Cy", "only in Chaos"),
        ("KS", "like Ana=KS,7H"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(cardmat, party, arguments, words):
    status, out, err = cardmat("order", "--party", party, *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_order_does_not_import_opencv():
    run = [sys.executable, "-X", "importtime", "-c", "from firmware_host.cli import main; main()"]
    done = subprocess.run([*run, "order", "Ana=KS"], capture_output=True, text=True, check=True)
    assert "firmware_host.rules" in done.stderr
    assert "cv2" not in done.stderr
    assert "numpy" not in done.stderr


@pytest.mark.parametrize("system", SYSTEMS)
def test_rules_lists_each_system_its_traits_and_an_example(cardmat, tmp_path, system):
    assert system in cardmat("rules")[1].split()
    assert {trait.key for trait in SYSTEMS[system].traits} <= set(
        cardmat("rules", system)[1].split()
    )
    path = tmp_path / "example.toml"
    path.write_text(cardmat("rules", system, "--example")[1])
    assert cardmat("order", "--party", path)[0] == 0


def test_a_system_file_serves_wherever_a_name_does(cardmat, party, tmp_path):
    ours = tmp_path / "Our rules.toml"
    ours.write_text('based_on = "dnd"\nfirst = "lowest"\n')
    hands = ("Ana=9s,5s", "Bo=2h", "Cy=kd")
    _, out, _ = cardmat("order", "--json", "--party", party, "--rules", ours, *hands)
    assert json.loads(out)["order"] == [["Bo"], ["Ana"], ["Cy"]]
    assert "Our rules\nLowest first" in cardmat("rules", ours)[1]
    example = tmp_path / "example.toml"
    example.write_text(cardmat("rules", "--rules", ours, "--example")[1], encoding="utf-8")
    assert cardmat("order", "--party", example)[1].startswith("Our rules")
