"""What the panel's output needs of an e-ink driver."""

from abc import ABC, abstractmethod

from PIL import Image


class Panel(ABC):
    size: tuple[int, int]

    @abstractmethod
    def draw(self, picture: Image.Image, *, clean: bool = False) -> None:
        """Returns once it is shown. `clean` asks for the slow refresh that leaves no ghost."""

    @abstractmethod
    def sleep(self) -> None:
        """Takes the voltage off, which would damage the panel in time. The picture stays."""

    def close(self) -> None:
        self.sleep()
