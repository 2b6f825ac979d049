"""Choosing a camera, and pairing a phone."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say

PHONE = say("A spare phone")
PI_CAMERA = say("The Pi camera")
PLUGGED_IN = say("Whichever is plugged in")
NO_CAMERA = say("No camera")


@worded
def numbered_webcam(*, number: int) -> Words:
    return say("Webcam {number}") if number else say("Webcam 0, often the built-in one")


@worded
def not_a_camera() -> Words:
    return say("Choose one of the listed cameras, or give an http or rtsp address.")


@worded
def bad_address() -> Words:
    return say(
        "A camera's address is http://, https:// or rtsp://, then its host, "
        "as in http://192.168.1.20:8080/video"
    )


@worded
def not_paired() -> Words:
    return say("This phone is not paired. Scan the code on the GM's Table tab.")


@worded
def other_camera() -> Words:
    return say("The table is using another camera. Choose the phone on the Table tab.")


@worded
def other_phone() -> Words:
    return say("Another phone is the camera. Close its page, and this takes over.")


@worded
def too_many_frames(*, most: int) -> Words:
    return say("That is too many frames: the limit is {most} a second.")
