import re

import pytest

from firmware_host.install import prepare_boot
from firmware_host.install._card import BLANK
from firmware_host.settings import load_settings
from firmware_host.store import read_pin


class Pi:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.card = folder, folder / "cardmat.txt"
        self.settings = folder / "settings.toml"
        self.settings.write_text('table.data = "data"\n')

    def boot(self, card=None):
        """Gives the hotspot's password and the PIN."""
        if card is not None:
            self.card.write_bytes(card)
        prepare_boot(self.settings, self.card)
        return load_settings(self.settings).hotspot.password, read_pin(self.folder / "data")


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_each_card_makes_its_own_secrets_says_them_and_keeps_them(pi, tmp_path):
    password, pin = pi.boot(BLANK.read_bytes())
    assert re.search(f"password {password}\n.*PIN is {pin.digits}\n", pi.card.read_text())
    assert pi.boot() == (password, pin)
    other_password, other_pin = Pi(tmp_path / "other").boot(BLANK.read_bytes())
    assert (other_password, other_pin.secret) != (password, pin.secret)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["password = a #1 b=c\npin = 012345", "PIN: '012345' \r\n Password=“a #1 b=c”\r\n"]
)
def test_what_is_typed_is_taken_once(pi, text, encoding):
    password, pin = pi.boot(text.encode(encoding))
    assert (password, pin.digits) == ("a #1 b=c", "012345")
    assert "\npassword =\npin =\n" in pi.card.read_text()


def test_a_new_pin_logs_every_phone_out(pi):
    assert pi.boot(b"pin = 111111")[1].secret != pi.boot(b"pin = 222222")[1].secret


def test_a_weak_choice_changes_nothing_and_the_card_says_why(pi):
    before = pi.boot(b"")
    assert pi.boot(b"password = short\npin = 12") == before
    assert re.search("8 to 63 characters.*\n.*6 to 12 digits", pi.card.read_text())


def test_with_no_such_file_no_secret_is_written_to_the_card(pi):
    assert len(pi.boot()[0]) == 10
    assert not pi.card.exists()
