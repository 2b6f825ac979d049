"""Several languages at one table, and no English that has missed the catalogues."""

import re

import pytest
from playwright.sync_api import expect

from firmware_host.screens._canvas import Canvas
from firmware_host.wording import languages
from tests.browser.helpers import SMALL_PHONE, deal, party
from tests.browser.test_gm_layout import SCREENS
from tests.browser.test_snaps import photo
from tests.screens import gallery
from tests.sight.mats import doubt
from tests.wording.pseudo import latin_words, pseudo_language

ALL_TEXT = """() => {
    const texts = [document.title];
    for (const each of document.querySelectorAll("#page *")) {
        for (const name of ["aria-label", "title", "placeholder", "alt"]) {
            texts.push(each.getAttribute(name));
        }
        for (const side of ["::before", "::after"]) {
            texts.push(getComputedStyle(each, side).content.match(/"(.*)"/)?.[1]);
        }
        texts.push(...[...each.childNodes].map((node) => node.data));
    }
    return texts.filter(Boolean);
}"""
# Addresses, makes and units are the same in every language.
NOT_ENGLISH = re.compile(r"https?://\S+|Cardmat|Linux|Waveshare|Inky|Hz|USB|CSV|TOML")
FOE = {"side": "foe"}
ANA, BO, RATS, LURKER, WOLF = "Аня", "Боб", "Крысы", "Тень", "Волк"
TABLE = {
    ANA: {"counters": {"hp": 9, "wounds": 3}, "note": "Щит"},
    BO: {},
    WOLF: {"side": "ally", "acts_with": BO},
    RATS: {"count": 3, "counters": {"hp": 4, "wounds": 1}, **FOE},
    LURKER: {"hidden": True, **FOE},
}


@pytest.fixture
def pseudo(tmp_path):
    with pseudo_language(tmp_path) as language:
        yield language


def english_on(screen):
    texts = set(screen.page.evaluate(ALL_TEXT)) - set(languages().values())
    return {text for text in texts if latin_words(NOT_ENGLISH.sub("", text))}


def test_a_round_on_three_phones_in_three_languages(service, visit):
    service.do("set_party", party=party("Ana", "Bo", "Cy", rules="chaos-2"))
    service.do("set_player_phones", allowed=True)
    phones = de, fr, es = [
        visit(service, "/", SMALL_PHONE, language=tag) for tag in ("de-AT", "fr", "es-MX")
    ]

    def look():
        assert [phone.flaws() for phone in phones] == [[], [], []]

    expect(de(".coach li").first).to_have_text("Ana: 1 Karte")
    for phone, who, name in (de, "Ich bin…", "Ana"), (fr, "Je suis…", "Bo"), (es, "Soy…", "Cy"):
        phone.tap(who)
        assert phone.flaws() == []
        phone.tap(name)
    deal(service, Ana="7H", Bo="7S", Cy="QD")
    for phone, label in zip(
        phones, ["Karo Dame", "dame de carreau", "reina de diamantes"], strict=True
    ):
        expect(phone(".next .card")).to_have_attribute("aria-label", re.compile(label, re.I))
    expect(fr(".next .card")).to_have_text("D")
    de.tap("Angriff")
    look()
    fr.tap("Sort")
    expect(es(".locks b")).to_have_text(["Angriff", "Sort"])
    look()
    de.tap("Zug beenden")
    fr.tap("Finir mon tour")
    expect(es(".cue")).to_have_text("Te toca")
    look()
    es.tap("Fin de turno")
    expect(de(".now")).to_contain_text("Runde vorbei")
    look()

    de.tap("Ich")
    de.select("Sprache", "Français")
    expect(de("html")).to_have_attribute("lang", "fr")
    expect(de(".coach")).to_contain_text("Tout le monde a agi")


def test_no_bare_english_on_the_players_page_or_the_overlay(pseudo, service, visit):
    phone, overlay = (visit(service, path, language=pseudo) for path in ("/", "/overlay"))
    found = set()

    def look(selector):
        expect(phone(selector).first).to_be_visible()
        found.update(english_on(phone), english_on(overlay))

    look(".welcome")
    service.do("set_party", party=party(rules="chaos-2", **TABLE))
    service.do("set_player_phones", allowed=True)
    look(".deal")
    phone(".who").tap()
    look(".people")
    phone.settle()
    phone(".people button", ANA).tap()
    deal(service, **{ANA: "7H", BO: "7S", RATS: "RJ QD"})
    look(".flourish")
    look(".usual")
    service.do("set_party", party=party(rules="swade-chase", **TABLE))
    deal(service, **{ANA: "KC", BO: "7S", RATS: "QD"})
    service.do("add_effect", name=ANA, label="Shaken", rounds=2)
    look(".badge")
    service.do("set_party", party=party(rules="d20", **TABLE))
    look(".roll")
    assert found == set()


def test_no_bare_english_on_the_gms_page(pseudo, service, visit):
    gm = visit(service, "/gm", language=pseudo)
    gm.catch_up(service)
    found = english_on(gm)

    def look(*selectors):
        for selector in selectors:
            gm(selector.replace("Rats", RATS)).first.tap()
            gm.settle()
        found.update(english_on(gm))
        gm.page.keyboard.press("Escape")

    service.do("set_party", party=party(**TABLE))
    deal(service, **{ANA: "KS", BO: "9H", RATS: "RJ"})
    service.do("next")
    service.do("save_party", name=ANA)
    gm.catch_up(service)
    for taps in SCREENS:
        look(*taps)
    for topic in range(gm(".topics button").count()):
        look(f".topics button >> nth={topic}")
    assert found == set()


def test_no_bare_english_in_the_first_start_a_snap_or_the_camera_page(
    pseudo, service, visit, monkeypatch
):
    doubt(monkeypatch, "4H")
    gm, camera = (visit(service, path, language=pseudo) for path in ("/gm", "/camera"))
    expect(camera(".welcome")).to_be_visible()
    found = english_on(camera)

    def look(selector, *, tap=False):
        expect(gm(selector).first).to_be_visible()
        found.update(english_on(gm))
        if tap:
            gm(selector).last.tap()
            gm.settle()

    for step in range(4):
        if step == 3:
            service.do("set_party", party=party(ANA, BO, RATS))
            look(".names-step .text-form [aria-pressed]")
        look(".first-start .onward button", tap=True)
    look(".first-start [type=file] >> xpath=..")
    gm("[type=file]").first.set_input_files(photo("AS", "9C", "4H"))
    look(".snapped-hand", tap=True)
    look(".sheet .pick", tap=True)
    look(".sheet .deck")
    assert found == set()


def test_no_bare_english_on_the_panel(pseudo, monkeypatch):
    texts, worded = set(), Canvas.worded
    monkeypatch.setattr(Canvas, "worded", lambda *call: texts.add(text := worded(*call)) or text)
    for paint in gallery.every_screen(pseudo).values():
        paint(gallery.SIZES[0])
    people = (
        gallery.FIVE,
        gallery.TWENTY,
        gallery.LONG,
        gallery.ALIKE,
        gallery.TIED,
        gallery.PACKS,
    )
    typed = latin_words(f"{[*map(list, people)]} {gallery.ACTIONS} k7mq2xw9 /gm")
    assert {
        word for text in texts for word in latin_words(NOT_ENGLISH.sub("", text))
    } - typed == set()
