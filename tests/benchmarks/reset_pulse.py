"""How long the e-ink panel's reset pulse really lasts beside a busy Python thread.

python -m tests.benchmarks.reset_pulse
"""

import statistics
import sys
import threading
import time
from contextlib import closing, suppress
from types import SimpleNamespace

from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_host.devices import waveshare
from firmware_host.devices.hardware import Hardware
from firmware_host.settings import PanelSettings
from tests.devices.standins.epaper import RESET, OutputWire
from tests.devices.standins.spi import spidev_module

PULSES = 100


def main():
    pins, edges, stop = MockFactory(pin_class=MockPWMPin), [], threading.Event()
    pins.pin(RESET, OutputWire, listener=lambda high: edges.append(time.perf_counter()))
    sys.modules["spidev"] = spidev_module({0: SimpleNamespace()})

    def spin():
        while not stop.is_set():
            pass

    threading.Thread(target=spin, daemon=True).start()
    with closing(waveshare.Waveshare7in5(PanelSettings(), Hardware(pins))) as panel:
        for _ in range(PULSES):
            with suppress(waveshare._SlowResetError):
                panel._reset()
    stop.set()
    pulses = [1000 * (rose - fell) for fell, rose in zip(edges[1::2], edges[2::2], strict=False)]
    slow = sum(pulse > 1000 * waveshare.LONGEST_PULSE_S for pulse in pulses)
    print(f"Median {statistics.median(pulses):.1f} ms. {slow} of {len(pulses)} are made again.")


if __name__ == "__main__":
    main()
