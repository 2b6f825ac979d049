"""The table's own certificate."""

import os
import time

import pytest

from firmware_host.service._certificate import FILE_NAME, tls_context


@pytest.mark.parametrize(("days", "is_kept"), [(800, True), (824.5, False)])
def test_it_is_kept_until_it_expires(tmp_path, days, is_kept):
    tls_context(tmp_path)
    path, made_at = tmp_path / FILE_NAME, time.time() - days * 86_400
    first = path.read_text()
    os.utime(path, (made_at, made_at))
    tls_context(tmp_path)
    assert (path.read_text() == first) is is_kept
