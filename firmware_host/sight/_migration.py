"""The first two releases kept all of the camera's rows in one bucket, and had no campaigns."""

from pydantic_core import to_json

from firmware_host.mat import Place
from firmware_host.sight._preferences import ROW, Preferences
from firmware_host.sight._rows import stored
from firmware_host.store import Bucket

_MOVED = ("mat", "keyframe", "keyframe corners", "photo positions")


class _Released(Preferences, frozen=True):
    places: tuple[Place, ...] = ()


def migrate(shared: Bucket, campaign: Bucket) -> None:
    """Gives what they stored to the campaign that is open, which is then the only one."""
    if shared.get(ROW) is not None:
        return
    released = stored(shared, "preferences", _Released.model_validate_json, _Released())
    shared.put(ROW, released.model_dump_json(exclude={"places"}).encode())
    if released.places:
        campaign.put("places", to_json(dict(enumerate(released.places, 1))))
    for row in _MOVED:
        if (body := shared.get(row)) is not None:
            shared.remove(row)
            campaign.put(row, body)
