"""All that the GM's page is told: the view of the fight, the log, and the set-up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypedDict, cast

from firmware_host import view
from firmware_host.library import Listed, ListedCampaign, summary_of
from firmware_host.rules import Fight
from firmware_host.sight import SightState
from firmware_host.store import LogLine
from firmware_host.table._dispatcher import Dispatcher
from firmware_host.table._seat_views import GmPhonesView, gm_phones
from firmware_host.wording import Message, MessageView, Words, languages
from firmware_host.wording.names import shown_title

LOG_LENGTH = 50


@dataclass(frozen=True)
class ServiceStatus:
    """What the service knows of the network and the devices."""

    address: str = ""
    warnings: tuple[Message, ...] = ()
    has_camera: bool = True
    has_buzzer: bool = False
    muted: bool = False
    """From the settings file. It applies until the GM sets it."""
    setup: Mapping[str, Any] = field(default_factory=dict)
    """More keys for the GM's `setup`."""


class Listing(TypedDict):
    party: list[Listed]
    group: list[Listed]
    system: list[str]
    campaign: list[ListedCampaign]


class LibraryState(TypedDict):
    parties: list[str]
    groups: list[str]
    systems: list[dict[str, str]]
    system: str | None
    campaigns: list[Words | str]
    campaign: Words | str
    library: Listing
    deleted: list[dict[str, object]]


class SetUp(SightState, LibraryState):
    has_camera: bool
    has_buzzer: bool
    muted: bool
    language: str
    languages: dict[str, str]
    dismissible: list[Message]


class GmState(view.GmView):
    revision: int
    sequence: int
    """Rises with every state that is published, from 1 at each start."""
    undo: Message | None
    redo: Message | None
    log: list[LogLine]
    phones: GmPhonesView
    unsaved: MessageView | None
    """Why play is not being saved."""
    language: str
    joining: bool
    setup: SetUp


def gm_state(
    dispatcher: Dispatcher, fight: Fight, service: ServiceStatus, seen: view.GmView, sequence: int
) -> GmState:
    history = dispatcher.steps.history
    notices = {notice.code for notice in dispatcher.notices}
    alerts: list[Any] = [{**a, "dismissible": a["code"] in notices} for a in seen["alerts"]]
    return {
        **seen,
        "alerts": alerts,
        "revision": dispatcher.steps.revision,
        "sequence": sequence,
        "undo": history.what_undo_takes_back(),
        "redo": history.what_redo_repeats(),
        "log": history.log(LOG_LENGTH),
        "phones": gm_phones(dispatcher.seats),
        "unsaved": None if seen["saving"] else seen["alerts"][0],
        "language": dispatcher.preferences.language,
        "joining": dispatcher.is_joining,
        "setup": _set_up(dispatcher, fight, service),
    }


def _set_up(dispatcher: Dispatcher, fight: Fight, service: ServiceStatus) -> SetUp:
    preferences = dispatcher.preferences
    set_up: SetUp = {
        **dispatcher.sight.state(),
        **_library(dispatcher, fight),
        "has_camera": service.has_camera,
        "has_buzzer": service.has_buzzer,
        "muted": preferences.is_muted(service.muted),
        "language": preferences.language,
        "languages": languages(),
        "dismissible": list(dispatcher.notices),
    }
    return cast(SetUp, {**set_up, **service.setup})


def _library(dispatcher: Dispatcher, fight: Fight) -> LibraryState:
    contents, now_open = dispatcher.library.contents(), dispatcher.campaign.name
    shown = partial(shown_title, "campaign")
    campaigns = [
        ListedCampaign(name=shown(name), about=each.about, round=each.round, open=name == now_open)
        for name, each in (contents["campaigns"] | {now_open: summary_of(fight)}).items()
    ]
    return LibraryState(
        parties=[each["name"] for each in contents["party"]],
        groups=[each["name"] for each in contents["group"]],
        systems=[{"id": id_, "name": title} for id_, title in contents["systems"].items()],
        system=dispatcher.library.system_in_play(fight),
        campaigns=[*map(shown, contents["campaigns"])],
        campaign=shown(now_open),
        library=Listing(
            party=contents["party"],
            group=contents["group"],
            system=list(contents["systems"].values()),
            campaign=campaigns,
        ),
        deleted=contents["deleted"],
    )
