from playwright.sync_api import expect

from tests.service.helpers import TRIO, serving


def test_a_backup_is_downloaded_on_one_table_and_restored_on_another(service, visit, tmp_path):
    with serving(party=TRIO) as old:
        old.do("save_party", name="Tuesday")
        gm = visit(old, "/gm#table")
        with gm.page.expect_download() as download:
            gm.tap("Download a backup")
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        gm.close()
    (tmp_path / "cut.zip").write_bytes(file.read_bytes()[:100])

    gm = visit(service, "/gm#table")
    restorer = gm.page.get_by_label("Restore a backup")
    restorer.set_input_files(tmp_path / "cut.zip")
    expect(gm(".toast.refusal")).to_contain_text("not a Cardmat backup")
    gm.expect_failed_requests("400")
    restorer.set_input_files(file)
    expect(gm.page.get_by_text("Restored: Tuesday, At the table.")).to_be_visible()
    gm.tap("party", "Seat Tuesday")
    expect(gm(".member")).to_contain_text(["Ana", "Bo"])
