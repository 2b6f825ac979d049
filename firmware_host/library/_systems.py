"""The GM's own systems. Each has an id in its definition, and is listed under its title."""

import hashlib
import itertools
import json
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel

from firmware_host.library._saved import SavedItems
from firmware_host.library._titles import tidy
from firmware_host.rules import find_system

Definition = dict[str, Any]


class _Stored(BaseModel):
    version: Literal[1] = 1
    system: Definition


class Systems(SavedItems):
    def titles(self) -> dict[str, str]:
        """By id."""
        return {id_of(definition_in(body)): title for title, body in self.rows().items()}

    def definition(self, id_or_title: str) -> Definition:
        return definition_in(self.load(self._title(id_or_title)))

    def add(self, definition: Definition, *, replace: bool) -> None:
        title = _title_of(definition)
        self.keep(title, self.arriving(_body(definition), title), replace=replace)

    def change(self, id_or_title: str, definition: Definition) -> Definition:
        """Gives it as it is now stored."""
        changed = definition | {"id": id_of(self.definition(id_or_title))}
        was, title = self._title(id_or_title), _title_of(changed)
        self.check_free(title, but=was)
        is_only_renamed = self.is_same(self.load(was), _body(changed))
        (self.put if is_only_renamed else self.keep)(was, _body(changed))
        if title != was:
            self.rename(was, title)
        return changed

    def arriving(self, body: bytes, name: str) -> bytes:
        """Its title follows its name, and it is a new system if its id is in use."""
        definition, taken = definition_in(body), self.titles()
        if _title_of(definition) != name:
            definition["title"] = name
        others = (_digest([definition, count]) for count in itertools.count())
        ids = itertools.chain([id_of(definition)], others)
        return _body(definition | {"id": next(each for each in ids if each not in taken)})

    def is_same(self, body: bytes, other: bytes) -> bool:
        one, another = (apart_from(definition_in(each), "id", "title") for each in (body, other))
        return one == another

    def _title(self, id_or_title: str) -> str:
        return self.titles().get(id_or_title, id_or_title)


def definition_in(body: bytes) -> Definition:
    return _Stored.model_validate_json(body).system


def id_of(definition: Mapping[str, Any]) -> str:
    """One that came from a file, or from the first releases, has no id but what it says."""
    return str(definition.get("id") or _digest(definition))


def apart_from(rules: object, *keys: str) -> object:
    """A definition less those keys. A shipped system's name is left as it is."""
    if not isinstance(rules, Mapping):
        return rules
    return {key: value for key, value in rules.items() if key not in keys}


def _title_of(definition: Definition) -> str:
    return tidy(find_system(definition).title)


def _body(definition: Definition) -> bytes:
    return _Stored(system=definition).model_dump_json().encode()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
