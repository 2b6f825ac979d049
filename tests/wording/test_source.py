"""What Babel would miss, or a reader would meet as a crash."""

import ast
import json
import re

import pytest

from tests.wording.catalogues import PACKAGE, entries, forms, placeholders, template

TEXTS = {"say": slice(0, 1), "say_count": slice(0, 2), "say_as": slice(1, 2)}
JS_STRING = r'"(?:[^"\\]|\\.)*"'
JS_LITERAL = rf"\s*{JS_STRING}(?:\s*\+\s*{JS_STRING})*\s*"


def calls(node, given=frozenset()):
    """Each call that says something, with the arguments of the message that it is in."""
    if isinstance(node, ast.FunctionDef) and "worded" in map(ast.unparse, node.decorator_list):
        given = {argument.arg for argument in node.args.kwonlyargs}
    if isinstance(node, ast.Call) and ast.unparse(node.func) in TEXTS:
        yield node, given
        given = frozenset()  # They fill only the outermost phrase.
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("joined", "all_of", "one_of"):
        given = frozenset()
    for child in ast.iter_child_nodes(node):
        yield from calls(child, given)


def faults(source):
    for call, given in calls(ast.parse(source)):
        kind, named = call.func.id, {keyword.arg for keyword in call.keywords}
        known = {*given, *named, *(["count"] if kind == "say_count" else [])}
        for text in call.args[TEXTS[kind]]:
            if not isinstance(text, ast.Constant):
                yield f"line {call.lineno}: not a literal"
            elif None not in named:
                unfilled = {name for name, _ in placeholders(text.value)} - known
                yield from (f"line {call.lineno}: nothing fills {name}" for name in unfilled)


def test_every_text_is_a_literal_and_every_placeholder_is_filled():
    found = {path.name: list(faults(path.read_text())) for path in PACKAGE.glob("wording/*.py")}
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    "body", ['say("{who} is up")', 'say(f"{name} is up")', 'joined(" ", [say("{name} is up")])']
)
def test_that_check_finds(body):
    assert list(faults(f"@worded\ndef up(*, name): return {body}"))


def test_babel_finds_every_text():
    said = {
        text.value
        for path in PACKAGE.glob("wording/*.py")
        for call, _ in calls(ast.parse(path.read_text()))
        for text in call.args[TEXTS[call.func.id]]
    }
    for path in PACKAGE.glob("web/static/js/**/*.js"):
        for text in re.findall(rf"\b(?:say|sayCount)\(({JS_LITERAL})", path.read_text()):
            said.add("".join(map(json.loads, re.findall(JS_STRING, text))))
    assert said - {text for entry in entries(template()) for text in forms(entry.id)} == set()


def test_python_says_things_only_in_wording():
    outside = (path for path in PACKAGE.rglob("*.py") if path.parent.name != "wording")
    says = re.compile(
        r"from firmware_host\.wording import (\([^)]*|.*)(?<! as )\bsay(_as|_count)?\b"
    )
    assert [path.name for path in outside if says.search(path.read_text())] == []


def test_scripts_say_only_literals():
    unseen = re.compile(
        rf"\bsay\((?!{JS_LITERAL}[,)])|\bsay(?:As|Count)\((?!{JS_LITERAL},{JS_LITERAL}[,)])"
    )
    scripts = (path for path in PACKAGE.glob("web/static/js/**/*.js") if path.name != "words.js")
    assert [path.name for path in scripts if unseen.search(path.read_text())] == []
