import tomllib

import pytest

from firmware_host.errors import UserError
from firmware_host.install import change_settings
from firmware_host.settings._settings import EXAMPLE


@pytest.fixture
def changed(tmp_path):
    def change(before):
        file = tmp_path / "settings.toml"
        file.write_text(before)
        file.chmod(0o640)
        change_settings(file, {"leds.port": "/dev/a&b"})
        assert file.stat().st_mode & 0o777 == 0o640
        return file.read_text()

    return change


def test_one_line_changes_and_every_comment_stays(changed):
    before = EXAMPLE.read_text()
    assert changed(before) == before.replace('port = "none"', 'port = "/dev/a&b"') != before


@pytest.mark.parametrize(
    "before",
    [
        "[web]\nport = 81\n",
        "[ leds ] # mine\r\n  port='x'\r\n[web]\nport = 81",
        "web.port = 81\nleds.port = 'x'\n",
        "leds = {port = 'x'}\nweb = {port = 81}\n",
    ],
)
def test_any_way_of_writing_it_is_understood(changed, before):
    assert tomllib.loads(changed(before)) == {"web": {"port": 81}, "leds": {"port": "/dev/a&b"}}


def test_a_mistake_in_the_file_is_named(changed):
    with pytest.raises(UserError, match="brightness"):
        changed("[leds]\nbrightnes = 1\n")
