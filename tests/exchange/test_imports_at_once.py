import pytest

from tests.support.grading import fill_in, judged_workspace


@pytest.mark.slow
def test_three_sheets_imported_at_once_under_one_rater_are_all_stored(tmp_path, server):
    bench = judged_workspace(tmp_path / "workspace", server)
    sheets = [tmp_path / f"{number}.xlsx" for number in (1, 2, 3)]
    for sheet in sheets:
        bench.cli("export", "sheet", "--questions", sheet.stem, "--out", sheet)
        fill_in(sheet, "Score", [1, 2, 1, 2])
    imports = [bench.start("import", "sheet", sheet, "--rater", "teacher") for sheet in sheets]
    assert all("4 new" in process.communicate(timeout=120)[0] for process in imports)
    assert bench.values("SELECT count(*) FROM scores WHERE judge = 'teacher' AND status = 'scored'") == [12]
