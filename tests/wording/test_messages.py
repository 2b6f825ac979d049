import json

import pytest

from firmware_host import wording
from firmware_host.errors import UserError
from firmware_host.wording import Message, Multilingual, Term, _catalogues, printed, shown_card
from tests.wording import catalogues
from tests.wording.pseudo import pseudo_language


def through_json(message):
    return Message.from_stored(json.loads(json.dumps(message.stored())))


@pytest.mark.parametrize("size", [shown_card(card="QH"), Term("Stunned"), ["a", Term("Prone")]])
def test_a_stored_message_holds_no_sentence_and_comes_back_whole(size):
    message = printed.impossible_size(size=size, narrowest=1, largest=2)
    assert "cannot" not in json.dumps(message.stored())
    assert through_json(message) == message


def test_an_old_log_line_stays_as_it_was():
    assert Message.from_stored("Ana: {set} card").in_language("de") == "Ana: {set} card"


@pytest.mark.parametrize(
    "stored",
    [
        {"message": "printed.from_a_later_version", "args": {}},
        {"message": "gone.altogether", "args": {}},
        {"message": "printed.too_many_tags", "args": {"other": 1}},
        {"message": 7},
    ],
)
def test_a_message_that_is_not_ours_is_still_readable(stored):
    assert Message.from_stored(stored).code == "unknown_message"


def test_an_error_is_its_message_in_english():
    error = UserError(printed.too_many_tags(most=3))
    assert str(error) == "The sheet has room for 3 zones' tags. Ask for fewer zones."


def test_a_view_is_worded_and_what_users_typed_is_not(tmp_path):
    view = {"name": "red Joker {x}", "said": [shown_card(card="RJ").view()]}
    with pseudo_language(tmp_path) as language:
        worded = json.loads(Multilingual(view).json(language))
    said = {"code": "shown_card", "args": {"card": "RJ"}, "text": "ρεδ Ξοκερ"}
    assert worded == {"name": "red Joker {x}", "said": [said]}


def test_a_new_language_has_its_own_plurals_and_lists(tmp_path):
    polish = catalogues.Catalog("pl")
    forms = ("{names}: {count} karta", "{names}: {count} karty", "{names}: {count} kart")
    polish.add(("one", "many"), forms, [("page.js", None)])
    with pseudo_language(tmp_path):
        catalogues.write(polish, tmp_path)
        said = [wording.say_count("one", "many", n, names=["A", "B"]) for n in (1, 22, 112)]
        assert wording.in_language(said, "pl") == [
            "A i B: 1 karta", "A i B: 22 karty", "A i B: 112 kart",
        ]  # fmt: skip
        page = _catalogues.page_catalogue("pl")
    assert page["messages"] == {"one": list(forms)}
    assert [page["plurals"][n] for n in (1, 22, 112)] == [0, 1, 2]
    assert page["languages"]["pl"] == "Polski"
