import pytest

from firmware_host.errors import UserError
from firmware_host.text import parse_toml


def test_ordinary_dots_are_no_trouble():
    text = "# " + ". " * 500 + '\nweb.port = 80\ntitle = "Wait......"'
    assert parse_toml(text) == {"web": {"port": 80}, "title": "Wait......"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 20_000 + "a = 1", "too many dotted keys"),
        ("[" + '"a" . ' * 20_000 + "a]", "too many dotted keys"),
        ("".join(f"k{n}.{'a.' * 40}a = 1\n" for n in range(500)), "too many dotted keys"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("a = 1\nname = Ana", "in 'name = Ana'"),
    ],
    ids=["key", "table", "many keys", "nesting", "digits", "bare word"],
)
def test_what_cannot_be_parsed_cheaply_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_toml(text)
