"""Each request is answered in its own language."""

from flask import Flask, request
from flask.json.provider import DefaultJSONProvider

from firmware_host.wording import Words, best_language, languages, typed_card
from firmware_host.wording.names import stored_title

COOKIE = "cardmat_language"
"""A device's own choice, which its page sets."""


def request_language() -> str:
    for chosen in (request.args.get("lang", "").replace("-", "_"), request.cookies.get(COOKIE, "")):
        if chosen in languages():
            return chosen
    return best_language(tag for tag, quality in request.accept_languages if quality > 0)


def untranslated(command: object) -> object:
    """A command's JSON, with any card or given title in the request's language as its code."""
    if not isinstance(command, dict):
        return command
    language = request_language()
    texts = {key: value for key, value in command.items() if isinstance(value, str)}
    kind = texts.get("kind") or texts.get("type", "").rpartition("_")[2]
    cards = {key: typed_card(texts[key], language) for key in {"card", "replaces"} & {*texts}}
    titles = {key: stored_title(kind, texts[key], language) for key in {"name", "to"} & {*texts}}
    return command | cards | titles


def word_replies(app: Flask) -> None:
    """Lets any route put `Words` in its JSON."""

    class Provider(DefaultJSONProvider):
        @staticmethod
        def default(value: object) -> object:
            if isinstance(value, Words):
                return value.in_language(request_language())
            return DefaultJSONProvider.default(value)

    app.json = Provider(app)
