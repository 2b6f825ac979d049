"""Cardmat's table: the rules, the service, its pages and its devices.

Only the names in `firmware_host.rules.__all__` are public. Every other module in this package is
private, and may change in any release.
"""

__all__: list[str] = []
