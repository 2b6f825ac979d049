"""What the GM keeps from week to week, and the backup that holds it all."""

from firmware_host.library._backup import LARGEST_BACKUP, Backup, Item, pack, unpack
from firmware_host.library._campaigns import Campaign, ListedCampaign, summary_of
from firmware_host.library._dated import DatedBackup, DatedBackups
from firmware_host.library._library import Library
from firmware_host.library._merging import items_in, merge
from firmware_host.library._requests import AnyLibraryRequest, Kind, LibraryRequest
from firmware_host.library._rosters import Listed
from firmware_host.library._saved import SavedItems
from firmware_host.library._titles import Title

__all__ = [
    "LARGEST_BACKUP", "AnyLibraryRequest", "Backup", "Campaign", "DatedBackup", "DatedBackups",
    "Item", "Kind", "Library", "LibraryRequest", "Listed", "ListedCampaign", "SavedItems", "Title",
    "items_in", "merge", "pack", "summary_of", "unpack",
]  # fmt: skip
