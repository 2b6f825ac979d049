"""`make catalogues` brings a catalogue in line with the source, and leaves the translating."""

import pytest

from firmware_host.rules import DECK
from firmware_host.wording import ENGLISH, languages, shown_card, typed_card
from firmware_host.wording._catalogues import is_on_a_page
from tests.service.helpers import TRIO, serving
from tests.wording.catalogues import entries, forms, placeholders, read, template

OTHERS = [code for code in languages() if code != ENGLISH]


def faults(entry):
    if entry.fuzzy or not all(forms(entry.string)):
        yield "missing"
    wanted = set().union(*map(placeholders, forms(entry.id)))
    # A form for one may spell its number out.
    for text in filter(None, forms(entry.string)):
        if (placeholders(text) ^ wanted) - ({("count", "")} if entry.pluralizable else set()):
            yield "wrong placeholders"


@pytest.mark.parametrize("code", OTHERS)
def test_every_text_is_translated_with_the_same_placeholders(code):
    assert [(each.id, fault) for each in entries(read(code)) for fault in faults(each)] == []


@pytest.mark.parametrize("text", ["", "{nom} joue", "Joue"])
def test_that_check_finds(text):
    assert list(faults(read("en").add("{name} is up", text)))


@pytest.mark.parametrize("code", languages())
def test_a_card_can_be_typed_as_it_is_shown_and_its_code_always_means_it(code):
    for card in DECK:
        assert typed_card(shown_card(card=card).in_language(code), code) == card
        assert typed_card(card, code) == card


@pytest.mark.parametrize(
    ("code", "text", "card"),
    [
        ("de", "DH", "QH"), ("de", "Pik Bube", "JS"), ("de", "kk", "KD"), ("de", "dd", "QD"),
        ("fr", "10c", "10H"), ("fr", "dame de coeur", "QH"), ("fr", "VT", "JC"),
        ("es", "as de treboles", "AC"), ("es", "7c", "7H"), ("en", "7c", "7C"), ("en", "DH", "DH"),
    ],
)  # fmt: skip
def test_a_letter_that_means_two_things_follows_the_language(code, text, card):
    assert typed_card(text, code) == card


@pytest.fixture(scope="module")
def service():
    with serving() as client:
        client.do("set_party", party=TRIO)
        yield client


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "en"),
        ({"Accept-Language": "de-AT,en;q=0.8"}, "de"),
        ({"Accept-Language": "tlh, es;q=0.2, FR;q=0.5"}, "fr"),
        ({"Accept-Language": "tlh, de;q=0, *"}, "en"),
        ({"Accept-Language": "de", "Cookie": "cardmat_language=es"}, "es"),
        ({"Accept-Language": "de", "Cookie": "cardmat_language=../de"}, "de"),
    ],
)
def test_a_request_is_answered_in_its_language(service, headers, code):
    assert f'<html lang="{code}">'.encode() in service.request("GET", "/", None, headers).body
    note, english = (
        service.request("GET", "/api/state", None, each).json["coach"][0] for each in (headers, {})
    )
    assert (note["code"], note["args"]) == (english["code"], english["args"])
    assert (note["text"] == english["text"]) == (code == "en")


def test_a_command_is_read_and_refused_in_its_language(service):
    def add_card(name):
        command = {"type": "add_card", "name": name, "card": "DH"}
        return service.post("/api/gm/commands", command, {"Accept-Language": "de"}).json

    assert add_card("Ana")["combatants"][0]["label"] == "D♥"
    assert "D♥" in add_card("Bo")["error"]


@pytest.mark.parametrize("code", OTHERS)
def test_a_catalogue_has_just_what_the_source_says(code):
    def listed(catalogue):
        return {(each.context, each.id, is_on_a_page(each)) for each in entries(catalogue)}

    assert listed(read(code)) == listed(template())
