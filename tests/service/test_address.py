import ifaddr
import pytest

from firmware_host.service._address import own_addresses

PHONES_NETWORK = "192.168.1.7"


@pytest.mark.parametrize(
    "adapters",
    [
        {"lo": "127.0.0.1", "eth0": "10.0.0.2", "wlan0": PHONES_NETWORK},
        {"docker0": "172.17.0.1", "wg0": "10.9.0.2", "enp3s0": PHONES_NETWORK},
        {"lo0": "127.0.0.1", "utun3": "10.8.0.2", "bridge100": "10.0.2.1", "en0": PHONES_NETWORK},
        {
            "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
            "Realtek PCIe GbE Family Controller": "169.254.3.3",
            "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
            "Intel(R) Wi-Fi 6 AX201 160MHz": PHONES_NETWORK,
        },
    ],
    ids=["pi", "linux", "macos", "windows"],
)
def test_the_address_that_phones_can_reach_comes_first(monkeypatch, adapters):
    def adapter(name, address):
        ips = [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(address, 24, name)]
        return ifaddr.Adapter(name, name, ips)

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: map(adapter, adapters, adapters.values()))
    assert own_addresses()[0] == PHONES_NETWORK
