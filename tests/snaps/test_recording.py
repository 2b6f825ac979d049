from firmware_host.recordings import Recorder
from firmware_host.store import Database
from firmware_host.table import Table
from tests.service.helpers import TRIO
from tests.snaps.test_routes import row


def test_a_snapped_deal_is_replayed_without_its_photo(tmp_path, cardmat):
    with Database() as database, Recorder(tmp_path, 10**9) as recorder:
        table = Table(database)
        table.do({"type": "set_party", "party": TRIO})
        table.record(recorder)
        table.sight.read_photo(row("7H", "KS", "2C"))
        table.do({"type": "deal_photo"})
    status, out, _ = cardmat("replay", tmp_path)
    assert status == 0
    assert "Round 1: Bo KS, Ana 7H, Orc 2C" in out
