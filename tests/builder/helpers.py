"""What the builder's tests share."""

import io

from PIL import Image

from tests.support.bench import CHECKOUT

SHIPPED_SUITES = sorted(path.parent.name for path in CHECKOUT.glob("data_sources/suites/*/questions"))
SUITE = "/api/suites/coral_reef"
QUESTIONS = "suites/coral_reef/questions"


def files_under(folder):
    """Each file's bytes and time, so that a rewrite with the same bytes shows too."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def program(*types):
    blocks = "".join(f'<block type="{name}"/>' for name in types)
    return f"<xml>{blocks}</xml>"


def picture(kind="PNG"):
    Image.new("RGB", (60, 40), "red").save(data := io.BytesIO(), kind)
    return data.getvalue()


def save(client, draft, expect=200, suite="coral_reef"):
    response = client.post(f"/api/suites/{suite}/save", json=draft)
    assert response.status_code == expect, response.text
    return response.json()


def new_draft(question_id="EX18", **form):
    form = {"type": "debugging", "student_message": "Why does it stop?"} | form
    return {"id": question_id, "form": form, "programs": [program("pg_events_when_started")]}


def open_draft(client, question_id, suite="coral_reef", **changes):
    draft = client.get(f"/api/suites/{suite}/questions/{question_id}").json()
    del draft["other_fields"]
    draft["form"] |= changes
    return draft
