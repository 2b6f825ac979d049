"""The app's start page."""

from firmware_host.wording._message import worded
from firmware_host.wording._words import Words, say

TEXTS = {
    "running": say("Your table is ready"),
    "scan": say("Scan this with your phone, on the same Wi-Fi, and enter the PIN."),
    "code": say("QR code of the GM’s page"),
    "no_network": say("This computer is on no network, so phones cannot join. Connect to Wi-Fi."),
    "pin": say("The GM’s PIN"),
    "players": say("Players open"),
    "here": say("Be the GM on this computer"),
    "quit": say("Quit Cardmat"),
    "stays": say("Closing this page leaves the table running. Start Cardmat again to get it back."),
    "firewall": say("If phones cannot connect, allow Cardmat through this computer’s firewall."),
    "stopped": say("Cardmat has stopped"),
    "kept": say("The fight is kept for next time."),
    "failed": say("Cardmat could not run"),
    "details": say("Details for a bug report"),
}


@worded
def no_windows_runtime(*, url: str, reason: str) -> Words:
    return say(
        "Reading cards needs Microsoft’s Visual C++ runtime. Install it from {url} ({reason})"
    )
