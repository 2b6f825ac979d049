from tests.wifi.helpers import radio  # noqa: F401
