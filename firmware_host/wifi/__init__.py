"""An installed Pi's Wi-Fi: the network that the GM picks, or else its own hotspot."""

from firmware_host.wifi._request import JoinRequest, countries
from firmware_host.wifi._wifi import Wifi

__all__ = ["JoinRequest", "Wifi", "countries"]
