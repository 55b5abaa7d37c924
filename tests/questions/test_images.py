"""Images, from their files to every API and every reader."""

import base64
import io
import json
import re
import sqlite3
import zipfile

import PIL.Image
import pytest

from tests.support.model_server import Raw
from tests.support.provider_calls import KEY, KEY_VARIABLE, request, settings_for, using
from tutorbench_pipeline.calls.image_tokens import most_image_tokens, usual_image_tokens
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.images import read_picture
from tutorbench_pipeline.providers.base import Message, ProviderError
from tutorbench_pipeline.study.vision import image_problem


def image(size=(280, 140), kind="PNG", colour="red", **options):
    PIL.Image.new("RGB", size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


SHOT = image()
BASE64 = base64.b64encode(SHOT).decode()
URL = f"data:image/png;base64,{BASE64}"


def picture(tmp_path, data=SHOT):
    (tmp_path / "shot.png").write_bytes(data)
    return read_picture(tmp_path / "shot.png")


def showing(*pictures, **changes):
    return request(messages=(Message("user", "Why?", images=pictures),), **changes)


def add_image(bench, name="shot.png", data=SHOT, **fields):
    question = {"type": "debugging", "student_message": "Why?", "images": name, **fields}
    bench.write("suites/tiny/questions/EX2/question.yaml", question).with_name(name).write_bytes(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not a PNG"),
        (b"<svg/>", "not a PNG"),
        (image(kind="GIF"), "not a PNG"),
        (SHOT[:-30], "damaged"),
        (image(kind="JPEG")[:-200], "damaged"),
        (image((8001, 1)), "8,000 pixels"),
        (SHOT + bytes(10 * 2**20), "10 MB"),
    ],
    ids=["empty", "svg", "gif", "cut png", "cut jpeg", "wide", "heavy"],
)
def test_a_bad_image_is_refused_by_name(tmp_path, data, words):
    with pytest.raises(InputError, match=f"shot.png: .*{words}"):
        picture(tmp_path, data)


def test_the_format_goes_by_content(tmp_path):
    found = picture(tmp_path, image(kind="WEBP"))
    assert (found.sent().media_type, found.shown().media_type) == ("image/webp", "image/jpeg")


def test_a_large_turned_photo_is_sent_upright_and_smaller(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    sent = picture(tmp_path, image((2400, 60), "JPEG", exif=exif)).sent()
    assert PIL.Image.open(io.BytesIO(sent.data)).size == (50, 2000)


@pytest.mark.parametrize(
    ("api", "field", "expected"),
    [
        ("openai", "messages", {"type": "image_url", "image_url": {"url": URL}}),
        ("responses", "input", {"type": "input_image", "image_url": URL, "detail": "auto"}),
        (
            "anthropic",
            "messages",
            {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": BASE64}},
        ),
        (
            "google",
            "contents",
            {"inlineData": {"mime_type": "image/png", "data": base64.urlsafe_b64encode(SHOT).decode()}},
        ),
        ("ollama", "messages", BASE64),
    ],
    ids=lambda it: it if isinstance(it, str) and len(it) < 20 else "",
)
def test_each_api_gets_the_image_in_its_own_form(server, tmp_path, monkeypatch, api, field, expected):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    using(settings_for(api, server), lambda model: model.reply(showing(picture(tmp_path))))
    [call] = server.calls
    [message] = call.body[field]
    assert (message.get("images") or message.get("parts") or message["content"])[0] == expected
    assert call.text == "Why?"


def test_an_image_that_changed_since_its_key_was_made_is_not_sent(server, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    asked = showing(picture(tmp_path, image(colour="teal")))
    picture(tmp_path)
    with pytest.raises(ProviderError, match="changed while") as caught:
        using(settings_for("openai", server), lambda model: model.reply(asked))
    assert not caught.value.may_have_billed
    assert not server.calls


@pytest.mark.parametrize(
    ("model", "size", "usual", "most"),
    [
        ("claude", (280, 140), 50, 2240),
        ("gpt-5", (4000, 2000), 2592, 4960),
        ("gpt-4o-mini", (1024, 1024), 25501, 25501),
    ],
)
def test_an_image_counts_as_tokens(tmp_path, model, size, usual, most):
    asked = showing(picture(tmp_path, image(size)), model=model)
    assert (usual_image_tokens(asked), most_image_tokens(asked)) == (usual, most)


@pytest.mark.parametrize(
    ("provider", "vision", "mode", "words"),
    [
        ({"api": "openai"}, {}, "chat", None),
        ({"api": "openai"}, {"lab/*": False}, "chat", "`vision` says"),
        ({"api": "openai"}, {"lab/*": False, "lab/test-model": True}, "chat", None),
        ({"api": "openai"}, {}, "completion", "mode: chat"),
        ({"api": "openai", "dialect": "deepseek"}, {}, "chat", "only text"),
        ({"api": "openai", "dialect": "openrouter"}, {}, "chat", "only text"),
        ({"api": "ollama"}, {}, "chat", "only text"),
        ({"api": "ollama"}, {"lab/*": True}, "chat", None),
        ({"api": "respond"}, {"lab/*": True}, "chat", "takes no images"),
    ],
)
def test_who_can_see_images(bench, server, tmp_path, provider, vision, mode, words):
    server.respond = lambda call: Raw(200, {"capabilities": ["completion"]})
    server.pages["/v1/models"] = Raw(
        200, {"data": [{"id": "test-model", "architecture": {"input_modalities": ["text"]}}]}
    )
    bench.configure(providers={"lab": provider | {"base_url": server.url}}, vision=vision)
    problem = image_problem(load_config(bench.workspace), "lab", showing(picture(tmp_path), mode=mode))
    assert words in problem if words else problem is None


def test_a_judge_that_cannot_see_stops_the_run_before_any_call(bench, server):
    bench.add_tiny_suite()
    add_image(bench)
    bench.configure(server, vision={"lab/j": False})
    assert re.search(
        r"models.yaml:\d+: lab/j would be sent questions with images", bench.cli("run", expect=2)
    )
    assert not server.calls


@pytest.mark.slow
def test_a_cap_reserves_for_the_image(bench, server):
    bench.add_tiny_suite(params={"max_tokens": 10})
    add_image(bench)
    bench.configure(server, judges=[], prices={"lab/*": {"input": 1000, "output": 0}})
    bench.cli("run", "--questions", "EX2", "--max-cost", "2", expect=(1, 2, 3))
    assert not server.calls
    bench.cli("run", "--questions", "EX2", "--max-cost", "3")
    assert len(server.calls) == 1


@pytest.mark.slow
def test_an_image_reaches_every_reader(bench, server, tmp_path):
    bench.add_tiny_suite(questions=2)
    add_image(bench, turns=2)
    bench.configure(server, student={"model": "lab/s"})
    assert {it["role"]: it["images"] for it in bench.plan()["models"]} == {
        "tutor": 2,
        "student": 1,
        "judge": 1,
    }
    bench.cli("run")

    assert sorted(it.model for it in server.calls if URL in json.dumps(it.body)) == ["a", "a", "j", "s"]
    with sqlite3.connect(bench.workspace.ledger_file) as ledger:
        pieces = [text for (text,) in ledger.execute("SELECT content FROM request_pieces")]
    assert [text for text in pieces if BASE64 in text] == [BASE64]
    assert next(bench.root.glob("reports/*.html")).read_text(encoding="utf-8").count(URL) == 1
    bench.cli("export", "sheet", "--out", tmp_path / "sheet.xlsx")
    for book in (tmp_path / "sheet.xlsx", next(bench.root.glob("reports/**/*.xlsx"))):
        assert zipfile.ZipFile(book).read("xl/media/image1.png") == SHOT
    bench.cli("export", "sheet", "--out", tmp_path / "sheet.csv")
    assert [it.read_bytes() for it in (tmp_path / "sheet Images").iterdir()] == [SHOT]
    bench.cli("export", "packets", "--judge", "outside", "--out", tmp_path / "out")
    [packet] = tmp_path.glob("out/packets/EX2*")
    assert (packet.parent / re.search(r"\]\((.+)\)", packet.read_text())[1]).read_bytes() == SHOT

    add_image(bench, "renamed.png", turns=2)
    assert bench.plan()["tutor_calls"] == 0
    add_image(bench, "renamed.png", image(colour="blue"), turns=2)
    assert bench.plan()["tutor_calls"] == 2
