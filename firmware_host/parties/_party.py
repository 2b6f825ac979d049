"""What can be settled only once every sheet of a file is known."""

from itertools import count

from firmware_host.parties import _cells as cells
from firmware_host.parties._sheets import Sheet
from firmware_host.parties._vocabulary import LONGEST_WORD, SIDES, nearest, plain, side_of
from firmware_host.rules import check_room
from firmware_host.text import Report
from firmware_host.wording import party_files


def with_sides(sheets: list[Sheet], report: Report) -> list[Sheet]:
    """Each file's word for a side gives way to Cardmat's."""
    words = dict.fromkeys(s["side"] for s in sheets if isinstance(s.get("side"), str))
    known = {word: side_of(word) or SIDES.get(nearest(word, SIDES) or "") for word in words}
    likely = "ally" if "foe" in known.values() else "foe"
    for word, side in known.items():
        if side in (None, "npc"):
            question = party_files.which_side(word=word[:LONGEST_WORD])
            remedy = None if side else party_files.name_a_side()
            key = f"side-{plain(word)}"
            known[word] = report.ask(key, question, party_files.SIDES, likely, remedy=remedy)
    return [s | {"side": known[s["side"]]} if s.get("side") in [*known] else s for s in sheets]


def with_modifiers(sheets: list[Sheet], report: Report) -> list[Sheet]:
    """In Cardmat's own format `dex` is the modifier, unless the whole party's say otherwise."""
    dex = {at: s["dex"] for at, s in enumerate(sheets) if s.get("dex") in range(-20, 31)}
    modifiers = {at: (score - 10) // 2 for at, score in dex.items()}
    if len(dex) > 1 and min(dex.values()) > cells.HIGHEST_USUAL_MODIFIER and max(dex.values()) > 10:
        numbers = ", ".join(map(str, list(dex.values())[:5]))
        question = party_files.scores_or_modifiers(column="dex", numbers=numbers)
        choices = {"modifiers": party_files.MODIFIERS, "other": party_files.SCORES}
        remedy = party_files.write_modifiers()
        if report.ask("column-dex", question, choices, "other", remedy=remedy) == "other":
            return [s | {"dex": modifiers[at]} if at in dex else s for at, s in enumerate(sheets)]
        return sheets
    for at, score in dex.items():
        if score > cells.HIGHEST_MODIFIER:
            name = str(sheets[at].get("name"))
            report.tell(
                party_files.score_for_modifier(name=name, score=score, modifier=modifiers[at])
            )
    return sheets


def without_repeats(sheets: list[Sheet], report: Report) -> list[Sheet]:
    """Foes that are listed alike become a group. Those that share only a name are numbered."""
    alike: dict[object, list[Sheet]] = {}
    for at, sheet in enumerate(sheets):
        may_repeat = sheet.get("side", "player") != "player" and _size(sheet)
        alike.setdefault(
            repr({"count": 0} | sheet | {"count": 0}) if may_repeat else at, []
        ).append(sheet)
    check_room(len(alike))
    written, seen, kept = {sheet["name"].casefold() for sheet in sheets}, set[str](), []
    for first, *more in alike.values():
        name = first["name"]
        if name.casefold() in seen and first.get("side", "player") != "player":
            numbered = (f"{name} {number}" for number in count(2))
            name = next(each for each in numbered if each.casefold() not in written | seen)
        seen.add(name.casefold())
        kept.append(first | {"name": name})
        if more:
            kept[-1]["count"] = sum(map(_size, (first, *more)))
            report.tell(party_files.grouped(name=name, count=kept[-1]["count"]))
    return kept


def _size(sheet: Sheet) -> int:
    return cells.number(str(sheet.get("count", 1))) or 0
