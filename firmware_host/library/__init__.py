"""What the GM keeps from week to week, and the backup that holds it all."""

from firmware_host.library._backup import (
    LARGEST_BACKUP,
    LIBRARY,
    Item,
    gather,
    pack,
    restore,
    unpack_backup,
)
from firmware_host.library._library import Kind, Library, Listing, SavedItems
from firmware_host.library._requests import AnyLibraryRequest, LibraryRequest, Title

__all__ = [
    "LARGEST_BACKUP",
    "LIBRARY",
    "AnyLibraryRequest",
    "Item",
    "Kind",
    "Library",
    "LibraryRequest",
    "Listing",
    "SavedItems",
    "Title",
    "gather",
    "pack",
    "restore",
    "unpack_backup",
]
