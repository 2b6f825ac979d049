"""What a page says before its script runs."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say

TEMPLATE_TEXTS = {
    "gm_title": say("Cardmat GM"),
    "camera_title": say("Cardmat camera"),
    "needs_javascript": say("Cardmat needs JavaScript to follow the fight."),
}


@worded
def no_such_portrait() -> Words:
    return say("There is no such portrait.")
