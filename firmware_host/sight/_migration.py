"""The first two releases kept all of the camera's rows in one bucket, and had no campaigns."""

import json

from firmware_host.sight._preferences import ROW, Preferences
from firmware_host.store import Bucket

_MOVED = ("mat", "keyframe", "keyframe corners", "photo positions")


def migrate(shared: Bucket, campaign: Bucket) -> None:
    """Gives what they stored to the campaign that is open, which is then the only one."""
    released = shared.get("preferences")
    if shared.get(ROW) is not None:
        return
    shared.put(ROW, Preferences.model_validate_json(released or "{}").model_dump_json().encode())
    if places := json.loads(released or "{}").get("places"):
        campaign.put("places", json.dumps(dict(enumerate(places, 1))).encode())
    for row in _MOVED:
        if (body := shared.get(row)) is not None:
            shared.remove(row)
            campaign.put(row, body)
