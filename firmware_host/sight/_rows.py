"""Reads what sight has stored. A row may have come from a backup, and so be anything."""

import logging
from collections.abc import Callable
from typing import TypeVar

from firmware_host.errors import UserError
from firmware_host.store import Bucket

log = logging.getLogger(__name__)

Value = TypeVar("Value")


def stored(bucket: Bucket, row: str, parse: Callable[[bytes], Value], default: Value) -> Value:
    """A row that cannot be read counts as absent: it only costs setting the camera up again."""
    body = bucket.get(row)
    try:
        return default if body is None else parse(body)
    except (ValueError, UserError) as error:
        log.warning("Cannot read the row %r: %s", row, error)
        return default
