"""`export bundle` and `import bundle`."""

import hashlib
import json
import re
import shutil
import zipfile

import pytest
import yaml
from PIL import Image

from tests.support.bench import TINY_RUBRIC, Bench
from tests.support.grading import copy_of
from tests.support.model_server import ModelServer, Raw

pytestmark = pytest.mark.slow

KEY, HEADER = "sk-lab-0123456789", "typed-into-the-file"
ROWS = b'{"question": "What is the zebra sum?"}\n{"question": "And the other one?"}\n'
NOTICE = "Do not pass these rows on."
MODELS = "data_sources/models.yaml"
RULE = "import tutorbench_pipeline as tb\n@tb.rule('asks')\ndef asks(reply):\n    return '?' in reply\n"
COMPARED = {
    "leaderboard": "*",
    "criterion_summary": "*",
    "responses": "suite, tutor, case_id, status, text",
    "scores": "tutor, case_id, judge, criterion, status, points, if(points IS NULL, NULL, explanation)",
    "prompts": "*",
}


def respond(call):
    if call.model == "b" and "step 2" in call.text:
        return Raw(400, {"error": {"message": f"Refused {KEY} and {HEADER}."}})
    return "" if call.model == "b" and "step 3" in call.text else None


@pytest.fixture(scope="module")
def author(tmp_path_factory):
    """Model and Python tutors, a plug-in rule, an error, an empty reply, and public data half run."""
    bench = Bench(tmp_path_factory.mktemp("author"))
    with ModelServer(respond) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LAB_KEY", KEY)
        patch.setenv("no_proxy", "127.0.0.1")
        patch.delenv("TUTORBENCH_DATA_DIR", raising=False)
        own = {"id": "own", "description": "Asks?", "anchors": {0: "No.", 1: "Yes."}, "rule": "asks"}
        bench.add_tiny_suite(rubric={"criteria": [*TINY_RUBRIC["criteria"], own]})
        bench.write("suites/tiny/.env", f"LAB_KEY={KEY}")
        bench.write("plugins/checks.py", RULE)
        bench.write("plugins/tutor.py", "def reply(messages):\n    return 'What did you try?'\n")
        server.pages["/rows.jsonl"] = Raw(200, ROWS)
        file = {"path": "sums/rows.jsonl", "url": f"{server.root_url}/rows.jsonl"}
        file["sha256"] = hashlib.sha256(ROWS).hexdigest()
        dataset = {"files": [file], "columns": {"student_message": "question"}, "notice": NOTICE}
        bench.add_tiny_suite("sums", questions=0, dataset=dataset)
        tutors = [{"name": name, "model": f"lab/{name}"} for name in "ab"]
        tutors.append({"name": "mine", "model": "python/plugins/tutor.py:reply"})
        bench.configure(server, suites=["tiny"], tutors=tutors, plugins=["plugins/checks.py"])
        bench.models["providers"]["lab"] |= {"api_key_env": "LAB_KEY", "headers": {"X-Team": HEADER}}
        bench.configure()
        bench.cli("run", expect=1)
        bench.cli("run", "--suite", "sums", "--limit", 1)
        bench.server = server
        bench.said = bench.cli("export", "bundle", "--suite", "tiny")
        bench.bundle = bench.root / "exports" / "tiny-bundle.zip"
        yield bench


@pytest.fixture
def colleague(author, tmp_path):
    """Its folder does not exist yet. No import may call a model."""
    bench = Bench(tmp_path / "colleague")
    for folder in (bench.data / "suites", bench.data, bench.root):
        folder.rmdir()
    author.server.reset()
    yield bench
    assert not author.server.calls


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(author, folder, changes, *, is_listed=True):
    """A copy of the bundle with these files. Their checksums are right, if `is_listed`."""
    files = contents(author.bundle) | {name: text.encode() for name, text in changes.items()}
    if is_listed:
        manifest = json.loads(files["bundle.json"])
        manifest["files"] |= {name: hashlib.sha256(files[name]).hexdigest() for name in changes}
        files["bundle.json"] = json.dumps(manifest).encode()
    with zipfile.ZipFile(folder / "altered.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "altered.zip"


def results(bench, suite):
    return {
        name: bench.values(f"SELECT {columns} FROM {name} WHERE suite = '{suite}' ORDER BY ALL")
        for name, columns in COMPARED.items()
    }


def test_an_import_gives_the_same_results_with_no_call(author, colleague):
    said = colleague.cli("import", author.bundle)
    assert "is the same as its author's" in said
    assert "tutor mine, rule asks" in said
    assert results(colleague, "tiny") == results(author, "tiny")
    assert set(colleague.values("SELECT status FROM responses")) == {"ok", "empty", "error"}
    assert colleague.workspace.html_report.exists()
    assert "Nothing was changed" in colleague.cli("import", author.bundle)


def test_every_kind_of_server_and_an_image_come_through(bench, server, tmp_path, monkeypatch):
    monkeypatch.setenv("LAB_KEY", KEY)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    hosted = {"base_url": server.root_url, "api_key_env": "LAB_KEY"}
    providers = {
        "ollama": {"base_url": server.root_url},
        "anthropic": hosted,
        "google": hosted,
        "aws": hosted | {"api": "bedrock-runtime", "region": "eu-west-1"},
        "gcp": hosted | {"api": "vertex-google", "region": "europe-west4", "project": "school-1"},
        "prod": {"api": "http", "base_url": f"{server.root_url}/ask", "reply": "text"}
        | {"body": {"said": "{{ messages }}", "pictures": "{{ images }}", "token": HEADER}},
    }
    server.respond = lambda call: Raw(200, {"text": "Look again."}) if call.path == "/ask" else None
    bench.add_tiny_suite(questions=1)
    Image.new("RGB", (8, 8), "red").save(bench.data / "suites/tiny/questions/EX1/shot.png")
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "images: [shot.png]\ntype:")
    tutors = [{"name": name, "model": f"{name}/test-model"} for name in providers]
    bench.configure(providers=providers, tutors=tutors, judges=[{"name": "j", "model": "ollama/test-model"}])
    bench.cli("run")
    assert bench.values("SELECT n_scored FROM leaderboard") == [1] * len(providers)
    server.stop()
    bench.cli("export", "bundle", "--out", path := tmp_path / "all.zip")
    assert not re.search(f"school-1|{HEADER}".encode(), b"".join(contents(path).values()))
    bench.cli("import", path)
    assert results(Bench(bench.root / "imports" / "all"), "tiny") == results(bench, "tiny")


def test_a_bundle_holds_no_secret_address_code_or_other_suite(author):
    files = contents(author.bundle)
    everything = b"".join(files.values()).decode()
    for private in (KEY, HEADER, "LAB_KEY", author.server.root_url[7:], "def ", "zebra", str(author.root)):
        assert private not in everything
    assert not [name for name in files if name.endswith((".py", ".env"))]


def test_a_key_that_was_pasted_into_a_prompt_stops_the_export(author, tmp_path):
    copy = copy_of(author, tmp_path / "copy")
    copy.write("suites/tiny/prompts/spare.txt", f"Use {KEY}.")
    said = copy.cli("export", "bundle", "--suite", "tiny", "--out", tmp_path / "out.zip", expect=2)
    assert "spare.txt holds the value of a key" in said
    assert not (tmp_path / "out.zip").exists()


def test_an_edit_since_the_last_run_stops_the_export(author, tmp_path):
    copy = copy_of(author, tmp_path / "copy")
    copy.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it warm?")
    assert "run `tutorbench report`" in copy.cli("export", "bundle", "--suite", "tiny", expect=2)


def test_erase_deletes_an_exported_bundle_and_names_other_copies(author, tmp_path):
    copy = copy_of(author, tmp_path / "copy")
    shutil.copy(author.bundle, copy.root / "sent.zip")
    copy.cli("import", author.bundle)
    said = copy.cli("erase", "--suite", "tiny", "--questions", "EX1", "--yes")
    assert not (copy.root / "exports" / "tiny-bundle.zip").exists()
    assert "sent.zip still holds" in said
    assert "imports/tiny-bundle/data_sources/suites/tiny/questions/EX1/question.yaml still holds" in said
    copy.cli("export", "bundle", "--suite", "tiny", "--out", path := tmp_path / "after.zip")
    assert not any(b"step 1 fail" in it for it in contents(path).values())


def test_public_data_is_left_out_and_fetched_only_if_asked(author, colleague, tmp_path):
    said = author.cli("export", "bundle", "--suite", "sums", "--out", path := tmp_path / "sums.zip")
    assert NOTICE in said
    assert NOTICE in contents(path)["README.md"].decode()
    assert not any(b"zebra" in it for it in contents(path).values())
    assert "Add --download" in colleague.cli("import", path, expect=2)
    assert list(tmp_path.iterdir()) == [path]
    colleague.cli("import", path, "--download")
    assert results(colleague, "sums") == results(author, "sums")


def test_public_data_goes_in_when_asked_for(author, tmp_path):
    said = author.cli("export", "bundle", "--with-data", "--out", path := tmp_path / "all.zip")
    assert "sums is included. Check that its terms" in said
    assert contents(path)["warehouse/data/sums/rows.jsonl"] == ROWS


def test_a_workspace_in_use_lends_its_data_and_keeps_its_own_results(author, tmp_path):
    author.cli("export", "bundle", "--suite", "sums", "--out", path := tmp_path / "theirs.zip")
    copy = copy_of(author, tmp_path / "copy")
    before = {it: it.read_bytes() for it in copy.root.rglob("*") if it.is_file()}
    copy.cli("import", path)
    assert before == {it: it.read_bytes() for it in before}
    assert results(Bench(copy.root / "imports" / "theirs"), "sums") == results(author, "sums")


@pytest.mark.parametrize(
    "fields",
    [
        {"plugins": ["plugins/x.py"]},
        {"tutors": [{"name": "x", "model": "python/plugins/x.py:reply"}]},
        {"judges": [{"name": "x", "model": "python/plugins/x.py:reply"}]},
        {"student": {"model": "python/plugins/x.py:reply"}},
        {"providers": {"lab": {"api": "openai", "api_key_env": "LAB_KEY"}}},
        {"automation": {"reconcile": True, "daily_cost_cap_usd": 5}},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_settings_that_would_run_code_or_spend_are_refused(author, colleague, tmp_path, fields):
    settings = yaml.safe_load(contents(author.bundle)[MODELS]) | fields
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\ndef reply(messages): ...\n"
    path = altered(author, tmp_path, {MODELS: yaml.safe_dump(settings), "data_sources/plugins/x.py": code})
    assert "models.yaml" in colleague.cli("import", path, expect=2)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "is_listed", "said"),
    [
        ("data_sources/../../out.txt", True, "would land outside"),
        ("data_sources\\..\\..\\out.txt", True, "would land outside"),
        ("warehouse/cache/anything", True, "may not hold"),
        ("ledger/calls.jsonl", False, "has changed since the export"),
        ("ledger/calls.jsonl", True, "nothing was stored"),
        ("data_sources/suites/tiny/rubric.yaml", True, "rubric.yaml"),
    ],
)
def test_a_bad_file_stores_nothing(author, colleague, tmp_path, name, is_listed, said):
    path = altered(author, tmp_path, {name: '{"odd": 1}\n'}, is_listed=is_listed)
    assert said in colleague.cli("import", path, expect=2)
    assert list(tmp_path.iterdir()) == [path]


def test_half_a_download_is_named_as_such(author, colleague, tmp_path):
    (tmp_path / "half.zip").write_bytes(author.bundle.read_bytes()[:2000])
    assert "only part of one" in colleague.cli("import", tmp_path / "half.zip", expect=2)


def test_figures_that_the_replies_do_not_give_are_reported(author, colleague, tmp_path):
    figures = json.loads(contents(author.bundle)["figures.json"])
    figures["leaderboard"][0]["percent"] = 12.5
    with zipfile.ZipFile(altered(author, tmp_path, {"figures.json": json.dumps(figures)})) as archive:
        archive.extractall(tmp_path / "unpacked")
    assert "leaderboard.percent of tiny, a, j was 12.5" in colleague.cli(
        "import", tmp_path / "unpacked", expect=1
    )


def test_an_import_into_the_current_folder_says_so(author, colleague, monkeypatch):
    colleague.root.mkdir()
    monkeypatch.chdir(colleague.root)
    assert "This folder is now the bundle's workspace." in colleague.cli("import", author.bundle)
    assert "already in this folder." in colleague.cli("import", author.bundle)
