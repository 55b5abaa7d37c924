"""Public files, from a loopback server."""

import hashlib
import json
import shutil

import pytest

from tests.math_tasks.samples import GSM8K, change_settings, settings_of
from tests.support.certificates import self_signed
from tests.support.model_server import ModelServer, Raw
from tutorbench_pipeline.defs.definitions import definitions_for
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.suites.datasets import DataUnavailableError, NotDownloadedError
from tutorbench_pipeline.suites.load import load_suite

SUITE = "math_problem_solving"
BODY = "\n".join(map(json.dumps, GSM8K)).encode()


@pytest.fixture(autouse=True)
def url(bench, server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    bench.add_shipped_suite(SUITE)
    server.pages["/rows.jsonl"] = Raw(200, BODY)
    url = f"{server.root_url}/rows.jsonl"
    file = {"path": "sums/rows.jsonl", "url": url, "sha256": hashlib.sha256(BODY).hexdigest()}
    change_settings(bench, SUITE, dataset=settings_of(bench, SUITE)["dataset"] | {"files": [file]})
    return url


def saved(bench):
    return [path for path in (bench.workspace.warehouse_dir / "data").rglob("*") if path.is_file()]


def test_a_file_is_downloaded_once_and_only_when_asked(bench, server):
    with pytest.raises(NotDownloadedError):
        load_suite(bench.workspace, SUITE, download=False)
    assert not saved(bench)
    load_suite(bench.workspace, SUITE)
    server.stop()
    assert len(load_suite(bench.workspace, SUITE).cases) == 2


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Raw(404, "gone"), "HTTP 404"),
        (Raw(200, b"<html>Sign in</html>"), "wrong checksum"),
        (Raw(200, BODY[:20], {"content-length": len(BODY), "connection": "close"}), "Could not download"),
        (None, "ConnectionError"),
    ],
)
def test_a_bad_download_says_what_to_do_and_leaves_no_file(bench, server, url, page, cause, monkeypatch):
    server.pages["/rows.jsonl"] = page
    if page is None:
        server.stop()
    elif page.headers:
        monkeypatch.setattr(server._http.RequestHandlerClass, "handle", lambda it: it.handle_one_request())
    with pytest.raises(DataUnavailableError) as raised:
        load_suite(bench.workspace, SUITE)
    assert all(part in str(raised.value) for part in (cause, "sums/rows.jsonl", url, "TUTORBENCH_DATA_DIR"))
    assert not saved(bench)


def test_a_supplied_file_is_checked_and_never_replaced(bench, tmp_path, monkeypatch):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(tmp_path))
    with pytest.raises(DataUnavailableError, match=r"has no sums/rows\.jsonl"):
        load_suite(bench.workspace, SUITE)
    path = tmp_path / "sums" / "rows.jsonl"
    path.parent.mkdir()
    path.write_bytes(BODY[:-1])
    with pytest.raises(DataUnavailableError, match="wrong checksum"):
        load_suite(bench.workspace, SUITE)
    assert path.read_bytes() == BODY[:-1]
    path.write_bytes(BODY)
    assert len(load_suite(bench.workspace, SUITE).cases) == 2


def test_a_download_cannot_be_saved_outside_the_data_folder(bench):
    bench.edit(f"suites/{SUITE}/suite.yaml", "path: sums/", "path: ../../")
    with pytest.raises(InputError, match="a path inside"):
        load_suite(bench.workspace, SUITE)


@pytest.mark.slow
def test_other_suites_run_when_a_download_fails(bench, server, url):
    server.pages["/rows.jsonl"] = Raw(503, "busy")
    bench.add_tiny_suite()
    bench.configure(server)
    output = bench.cli("run", expect=1)
    assert SUITE in output and url in output
    assert bench.values("SELECT suite, n_scored FROM leaderboard") == [("tiny", 3)]


def test_the_ui_loads_beside_a_file_with_the_wrong_checksum(bench, server, tmp_path, monkeypatch):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(tmp_path))
    (tmp_path / "sums").mkdir()
    (tmp_path / "sums" / "rows.jsonl").write_text("damaged")
    bench.add_tiny_suite()
    bench.configure(server)
    keys = [spec.key.path for spec in definitions_for(bench.workspace).resolve_all_asset_specs()]
    assert any("tiny" in key for key in keys)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is needed to make a certificate")
def test_a_download_trusts_the_certificates_that_models_do(bench, url, tmp_path, monkeypatch):
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    with ModelServer(tls=self_signed(tmp_path)) as server:
        server.pages["/rows.jsonl"] = Raw(200, BODY)
        bench.edit(f"suites/{SUITE}/suite.yaml", url, f"{server.root_url}/rows.jsonl")
        with pytest.raises(DataUnavailableError, match="point SSL_CERT_FILE at"):
            load_suite(bench.workspace, SUITE)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        assert len(load_suite(bench.workspace, SUITE).cases) == 2
