from playwright.sync_api import expect

from tests.browser.helpers import SMALL_PHONE, deal, party
from tests.service.helpers import serving


def test_a_backup_goes_to_a_busy_table_which_keeps_its_fight(service, visit, tmp_path):
    with serving(party=party("Ana")) as old:
        old.do("save_party", name="Tuesday")
        deal(old, Ana="KS")
        old.do("next")
        gm = visit(old, "/gm#table")
        with gm.page.expect_download() as download:
            gm.tap("Backup", "Download a backup")
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        gm.close()
    (tmp_path / "cut.zip").write_bytes(file.read_bytes()[:100])

    service.do("set_party", party=party("Cy"))
    gm = visit(service, "/gm#table", SMALL_PHONE)
    gm.tap("Backup")
    restorer = gm.page.get_by_label("Restore a backup")
    restorer.set_input_files(tmp_path / "cut.zip")
    expect(gm(".toast.refusal")).to_contain_text("not a Cardmat backup")
    gm.expect_failed_requests("400")
    restorer.set_input_files(file)
    expect(gm(".sheet .notice")).to_contain_text("Restored: Tuesday")
    assert [who["name"] for who in service.state()["combatants"]] == ["Cy"]
    gm.check()
    gm(".sheet .notice button").tap()
    gm.settle()
    assert service.state()["up"] == ["Ana"]


def test_a_day_of_play_comes_back_after_the_database_is_lost(visit, tmp_path):
    with serving(party=party("Ana"), data=tmp_path) as service:
        service.do("new_round")
    for file in tmp_path.glob("*.db"):
        file.unlink()
    with serving(data=tmp_path) as service:
        gm = visit(service, "/gm#table", SMALL_PHONE)
        gm.tap("Backup")
        gm(".sheet .item button", "Restore").last.tap()
        expect(gm(".sheet .notice")).to_contain_text("Its fight is on the table.")
        assert service.state()["round"] == 2
        gm.close()
