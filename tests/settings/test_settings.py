import re
import tomllib

import pytest

from firmware_host.errors import UserError
from firmware_host.settings import Settings, load_settings
from firmware_host.settings._settings import EXAMPLE


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "settings.toml"
        path.write_text(text, encoding=encoding)
        return load_settings(path)

    return load


def test_the_commented_file_holds_the_defaults():
    assert load_settings(EXAMPLE) == load_settings(None) == Settings()


def test_the_commented_file_names_every_setting():
    written = tomllib.loads(re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text()))
    assert written.pop("version") == 1
    known = Settings().model_dump(exclude={"version"})
    assert {name: set(keys) for name, keys in written.items()} == {
        name: set(keys) for name, keys in known.items()
    }


def test_a_file_of_the_first_version_still_opens(request):
    settings = load_settings(request.path.with_name("settings-v1.toml"))
    assert (settings.panel.model, settings.leds.segments) == ("inky", ((1, 8), (16, 9)))


def test_a_file_saved_by_notepad_opens(load):
    assert load('[hotspot]\r\nname = "Café"\r\n', "utf-8-sig").hotspot.name == "Café"


def test_keywords_may_be_in_any_case(load):
    assert load('camera.source = "Auto"\nleds.port = "NONE"\npanel.model = "None"') == Settings()


def test_numbers_may_be_in_quotes(load):
    settings = load('version = "1"\ncamera.mains_hz = "60"\nleds.count = "48"')
    assert (settings.camera.mains_hz, settings.leds.count) == (60, 48)


def test_paths_count_from_the_file(load, tmp_path):
    settings = load('[table]\nparty = "us.toml"\ndata = "/srv/x"\n[camera]\nsource = "mat.jpg"')
    assert (settings.table.party, str(settings.table.data)) == (tmp_path / "us.toml", "/srv/x")
    assert settings.camera.source == str(tmp_path / "mat.jpg")
    assert load('recording.folder = "evenings"').recording.folder == tmp_path / "evenings"


def test_options_win_over_the_file_and_are_checked_too(load):
    settings = load('[web]\nport = 80\nhost = "127.0.0.1"')
    web = settings.overridden(web={"port": 81, "host": None}).web
    assert (web.host, web.port) == ("127.0.0.1", 81)
    with pytest.raises(UserError, match=r"web\.port cannot be 70000"):
        settings.overridden(web={"port": 70000})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[leds]\nbrightnes = 1", 'no setting "leds.brightnes". Did you mean leds.brightness?'),
        ("[leds]\ncolors = []", "Did you mean leds.colours?"),
        ("[pannel]\nmodel = 'inky'", "Did you mean panel?"),
        ("port = 80", "Did you mean web.port or leds.port?"),
        ("[web]\nmuted = true", "Did you mean buzzer.muted?"),
        ("zzz = 1", "lists them all"),
        ("panel = 'inky'", "Write [panel] on a line"),
        ("[panel]\nmodel = 'waveshare'", "'waveshare-4in2-v2'"),
        ("[buttons]\nenabled = 'yes'", 'true, false or "auto"'),
        ("[buttons]\nnext_pin = 29", "buttons.next_pin cannot be 29"),
        ("[leds]\nbrightness = 60", "less than or equal to 1"),
        ("[leds]\nbrightness = nan", "leds.brightness cannot be"),
        ("[leds]\ncolours = ['red']", 'Write a colour as "#ff8800"'),
        ("[leds]\nsegments = [1, 8]", "leds.segments cannot hold 1"),
        ("[leds]\nsegments = [[1, 61]]", "leds.segments: A stretch reaches LED 61"),
        ("[leds]\nsegments = [[1, 8], [8, 9]]", "leds.segments: Two stretches share LED 8"),
        ("[leds]\nsegments = [[1, 8]]\nothers = [9, 2]", "leds.others: Two stretches share LED 2"),
        ("[leds]\nhost = 'wled.local:70000'", "leds.host: A WLED address is"),
        ("[leds]\nhost = 'my strip'", "leds.host: A WLED address is"),
        ("[buzzer]\npin = 5", "buttons.next_pin and buzzer.pin both use GPIO 5"),
        ("[buttons]\nundo_pin = 5", "buttons.next_pin and buttons.undo_pin both use GPIO 5"),
        ("panel.model = 'inky'\nbuzzer.pin = 22", "Inky and buzzer.pin"),
        ("matrix.enabled = true\nbuzzer.pin = 7", "SPI CE1 and buzzer.pin"),
        ("panel.model = 'waveshare-7in5-v2'\npanel.dc_pin = 10", "SPI and panel.dc_pin"),
        ("[camera]\nsource = auto", "line 2"),
        ("version = 2\n[future]", "newer Cardmat"),
        ('"\\u001b[2J" = 1', r"\u001b[2J"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(load, text, said):
    with pytest.raises(UserError) as error:
        load(text)
    assert said in str(error.value)
    assert "settings.toml" in str(error.value)
    assert str(error.value).isprintable()


def test_a_part_that_is_switched_off_frees_its_pin(load):
    assert load("buttons.enabled = false\nbuzzer.pin = 5\nstatus_led.pin = 17").buzzer.pin == 5


def test_a_file_that_cannot_be_read_says_why(load, tmp_path):
    with pytest.raises(UserError, match="No such file"):
        load_settings(tmp_path / "nowhere.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it_reads_the_same(load, encoding):
    text = '# Les réglages de la table\r\n[hotspot]\r\nname = "Café des héros"\r\n'
    assert load(text, encoding).hotspot.name == "Café des héros"


@pytest.mark.parametrize(
    "text",
    [
        "a" + ".a" * 20_000 + " = 1",
        "web.port = " + "[" * 5000 + "]" * 5000,
        "web.port = " + ("[{" + "a." * 40 + "a = [\n") * 100 + "]}]" * 100,
        "web.port = " + "9" * 5000,
        "web.port = 0x" + "f" * 5000,
        "web.port = '" + "x" * 50_000 + "'",
        "x" * 50_000 + " = 1",
        "camera.source = '" + "7" * 1000 + "'",
        "\n" * 10**6,
    ],
    ids=lambda text: f"{text[:14]!r} x {len(text)}",
)
def test_a_deep_or_huge_file_is_refused_in_one_short_line(load, text):
    with pytest.raises(UserError, match=r"settings\.toml") as error:
        load(text)
    assert len(str(error.value)) < 500


@pytest.mark.parametrize("source", ["phone", "2", "rtsp://me:pw@cam/1", "HTTP://cam:81/a b"])
def test_a_camera_that_is_no_file_is_not_taken_for_a_path(load, source):
    assert load(f"camera.source = '{source}'").camera.source == source


def test_a_webcams_number_needs_no_quotes(load):
    assert load("camera.source = 1").camera.source == "1"


@pytest.mark.parametrize(
    "line",
    [
        "source = rtsp://me:sesame@cam/1",
        "source = 'rtsp://me:sesame@cam/1",
        "source = ['rtsp://me:sesame@cam/1']",
        "source = 'rtps://me:sesame@cam/1'",
        "source = 'rtsp:/me:sesame@cam/1'",
        "source = 'me:sesame@cam/1'",
        "source = 'rtsp://me:sesame@cam:port/1'",
        "source = 'rtsp://me:sesame'",
        "url = 'rtsp://me:sesame@cam/1'",
        "webcam_size = 'rtsp://me:sesame@cam/1'",
    ],
)
def test_no_mistake_quotes_a_password(load, line):
    with pytest.raises(UserError) as error:
        load(f"[camera]\n{line}")
    assert "sesame" not in str(error.value)


def test_a_system_file_is_found_from_the_settings_folder(load, tmp_path):
    assert load("table.rules = 'tuesday.toml'").table.rules == str(tmp_path / "tuesday.toml")
    assert load("table.rules = 'swade'").table.rules == "swade"


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        (" wled.local ", "wled.local"),
        ("10.0.0.7:4048", "10.0.0.7:4048"),
        ("HTTP://10.0.0.7:80/", "10.0.0.7"),
        ("None", ""),
    ],
)
def test_a_wled_host_may_be_pasted_from_a_browser(load, typed, host):
    assert load(f"leds.host = '{typed}'").leds.host == host
