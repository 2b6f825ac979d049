"""What is wrong with a camera, then the remedy. `url` never holds a password or a path."""

from firmware_host.wording._message import Message, worded
from firmware_host.wording._words import Words, joined, say


@worded
def stuck() -> Words:
    return say("The camera is stuck. Check its cable, then switch the table off and on.")


@worded
def none_found() -> Words:
    return say("No camera was found. Check its cable, or choose another on the GM's Table tab.")


@worded
def no_pi_camera() -> Words:
    return say("The Pi camera does not answer. Switch off, and seat its ribbon cable again.")


@worded
def pi_camera_busy() -> Words:
    return say("Cannot open the Pi camera. Stop any program that uses it.")


@worded
def numpy_clash() -> Words:
    return say("Picamera2 was built for another version of numpy. Run the installer again.")


@worded
def no_webcam(*, device: str) -> Words:
    return say("No camera at {device}. Check its cable, or choose another camera.")


@worded
def webcam_shut(*, device: str, asks_permission: bool) -> Words:
    if asks_permission:
        return say(
            "Cannot open the webcam {device}. Plug it in, stop any program that uses it, "
            "and allow cameras in the privacy settings."
        )
    return say("Cannot open the webcam {device}. Stop any program that uses it.")


@worded
def webcam_silent(*, device: str) -> Words:
    return say(
        "The camera {device} sends no pictures. Check its cable, and that no other program uses it."
    )


@worded
def webcam_garbled(*, device: str) -> Words:
    return say(
        "The camera {device} sends broken pictures. "
        "Plug it in without a hub, or lower camera.webcam_size."
    )


@worded
def no_phone_yet() -> Words:
    return say(
        "No phone is sending pictures yet. Scan the code on the GM's Table tab with a spare phone."
    )


@worded
def phone_silent() -> Words:
    return say(
        "The camera phone has stopped sending. "
        "Wake it, keep its page in front, and check its Wi-Fi."
    )


@worded
def unreachable(*, url: str) -> Words:
    return say("Cannot reach the camera at {url}. Check that it is on and on this network.")


@worded
def stalled(*, url: str) -> Words:
    return say("The camera at {url} has stopped sending pictures. Check its power and its Wi-Fi.")


@worded
def login_refused(*, url: str) -> Words:
    return say(
        "The camera at {url} wants a user and password, or refuses those given. "
        "Put user:password@ before its host."
    )


@worded
def login_unsupported(*, url: str) -> Words:
    return say(
        "The camera at {url} wants a kind of login that Cardmat lacks. "
        "Allow MD5 Digest in its settings, or use its snapshot address."
    )


@worded
def error_status(*, url: str, status: int) -> Words:
    return say("The camera at {url} answers with error {status}. Check the end of its address.")


@worded
def no_stream(*, url: str) -> Words:
    return say("The camera at {url} gives no video. Check the whole address, and its password.")


@worded
def web_page(*, url: str) -> Words:
    return say(
        "The camera at {url} answers with a web page, not pictures. "
        "Give the address of its stream, which often ends in /video or /shot.jpg."
    )


@worded
def busy(*, url: str) -> Words:
    return say("The camera at {url} is busy. Close the program or browser tab that shows it.")


@worded
def not_http(*, url: str) -> Words:
    return say("The camera at {url} does not answer in HTTP. Check its port, or try rtsp://.")


@worded
def untrusted(*, url: str) -> Words:
    return say("The camera at {url} has no certificate that can be trusted.")


@worded
def certificate_changed(*, url: str) -> Words:
    return say(
        "The camera at {url} shows another certificate than before, so no password was sent. "
        "If you reset or replaced it, trust the new one on the Table tab."
    )


@worded
def small_pictures(*, width: int, height: int) -> Words:
    return say(
        "The camera's pictures are {width} x {height}, too small to read cards. Choose a larger "
        "size: for DroidCam, add ?1920x1080 to the address; for an ESP32-CAM, UXGA on its own page."
    )


@worded
def no_ffmpeg() -> Words:
    return say(
        "This computer's OpenCV has no FFmpeg, so it cannot play RTSP or most videos. "
        "Use an MJPEG or snapshot address, or a phone."
    )


@worded
def no_file(*, path: str) -> Words:
    return say("There is no file at {path}. Check the name.")


@worded
def bad_image(*, path: str, cause: str) -> Words:
    """`cause` is the code of a PhotoError."""
    if cause == "missing":
        return no_file(path=path)
    if cause == "forbidden":
        return say("No permission to read {path}.")
    if cause.startswith("too_"):
        return say("{path} is too large a picture. Shrink it.")
    return say("{path} is not a picture that can be read. Try a JPEG or PNG file.")


@worded
def bad_video(*, path: str) -> Words:
    return say("{path} is not a video that can be played. Try an MP4 or AVI file.")


@worded
def frame_broken() -> Words:
    return say("The frame is not a whole JPEG picture.")


@worded
def frame_too_small(*, least: int) -> Words:
    return say("The frame is under {least} pixels across.")


@worded
def frame_too_large(*, megapixels: int) -> Words:
    return say("The frame has more than {megapixels} megapixels.")


@worded
def frame_too_long(*, megabytes: int) -> Words:
    return say("The frame is over {megabytes} MB.")


@worded
def frame_too_costly() -> Words:
    return say("The frame is a progressive JPEG that would cost too much to decode.")


@worded
def bad_frame(*, cause: Message) -> Words:
    return joined(" ", [cause, say("The camera must send plain JPEG, at up to 3840 x 2160.")])
