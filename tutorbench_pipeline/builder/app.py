"""The builder's routes. Each request reads the workspace afresh, so edits made by hand show at once."""

import mimetypes
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from tutorbench_pipeline.builder.drafts import Checked, check_draft
from tutorbench_pipeline.builder.form import (
    MAX_ATTEMPTS,
    MAX_PROGRAM_BYTES,
    ChangedOnDiskError,
    Draft,
    ImageNeededError,
    InvalidDraftError,
    Payload,
)
from tutorbench_pipeline.builder.guard import guard
from tutorbench_pipeline.builder.memory import Memory
from tutorbench_pipeline.builder.overview import overview
from tutorbench_pipeline.builder.questions import SuiteQuestions, writable_suites
from tutorbench_pipeline.builder.running import RunRequest, prove, run_program, simulator_choices
from tutorbench_pipeline.builder.saving import save_draft
from tutorbench_pipeline.builder.tryout import model_choices, preview_prompt, try_case
from tutorbench_pipeline.builder.uploads import read_image, read_program, read_text_file
from tutorbench_pipeline.calls.limits import RunStats
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.contrib.vex import block_table
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.files.limits import MAX_IMAGE_BYTES
from tutorbench_pipeline.workspace import Workspace

_STATUS = {InputError: 400, ChangedOnDiskError: 409, ImageNeededError: 410, StorageError: 507}


class TestId(Payload):
    id: str = ""
    """Chosen by the page, so that it can cancel the test."""


class Tryout(TestId):
    draft: Draft
    tutor: str
    judge: str | None = None


def create_app(workspace: Workspace) -> FastAPI:
    # FastAPI's documentation pages load scripts from a CDN.
    app = FastAPI(openapi_url=None)
    app.middleware("http")(guard)
    for kind in (*_STATUS, InvalidDraftError, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    memory = Memory()
    app.include_router(_general_routes(workspace, memory), prefix="/api")
    app.include_router(_suite_routes(workspace, memory), prefix="/api/suites/{suite}")
    # Windows may have .js down as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _general_routes(workspace: Workspace, memory: Memory) -> APIRouter:
    routes = APIRouter()

    @routes.get("/start")
    def start() -> dict[str, Any]:
        suites = writable_suites(workspace)
        with suppress(InputError):
            in_runs = load_config(workspace).suites
            suites.sort(key=lambda name: name not in in_runs)
        limits = {
            "attempts": MAX_ATTEMPTS,
            "program_bytes": MAX_PROGRAM_BYTES,
            "image_bytes": MAX_IMAGE_BYTES,
        }
        return {"suites": suites, "limits": limits, "table": block_table(), "simulator": simulator_choices()}

    @routes.post("/program")
    async def program(request: Request, name: str = "") -> dict[str, Any]:
        return await run_in_threadpool(read_program, await request.body(), name)

    @routes.post("/text")
    async def text(request: Request, name: str) -> dict[str, Any]:
        return await run_in_threadpool(read_text_file, await request.body(), name)

    @routes.post("/images")
    async def add_image(request: Request) -> dict[str, str]:
        await run_in_threadpool(read_image, data := await request.body())
        return {"hash": memory.keep_image(data)}

    @routes.get("/images/{image_hash}")
    def image(image_hash: str) -> Response:
        if (data := memory.images.get(image_hash)) is None:
            return Response(status_code=404)
        shown = replace(read_image(data).picture, source=data).shown()
        return Response(shown.data, media_type=shown.media_type)

    return routes


def _suite_routes(workspace: Workspace, memory: Memory) -> APIRouter:
    routes = APIRouter()
    tests: WeakValueDictionary[str, RunStats] = WeakValueDictionary()

    def named_suite(suite: str) -> SuiteQuestions:
        return SuiteQuestions(workspace, suite, memory)

    @routes.get("/questions")
    def suite_overview(suite: str) -> dict[str, Any]:
        return overview(named_suite(suite))

    @routes.get("/questions/{question_id}")
    def question(suite: str, question_id: str) -> dict[str, Any]:
        return named_suite(suite).opened(question_id)

    @routes.get("/models")
    def models(suite: str) -> dict[str, Any]:
        return model_choices(named_suite(suite))

    @routes.post("/check")
    def check(suite: str, draft: Draft) -> dict[str, Any]:
        try:
            return {"problems": [], "warnings": _checked(named_suite(suite), draft).warnings}
        except InvalidDraftError as error:
            return {"problems": error.problems, "warnings": []}

    @routes.post("/run")
    def run(suite: str, request: RunRequest) -> Response:
        # A run has thousands of poses, which FastAPI would look into one by one.
        return JSONResponse(run_program(named_suite(suite), request))

    @routes.post("/prove")
    def prove_draft(suite: str, draft: Draft) -> dict[str, Any]:
        return prove(named_suite(suite), draft)

    @routes.post("/prompt")
    def prompt(suite: str, tryout: Tryout) -> dict[str, Any]:
        questions = named_suite(suite)
        return preview_prompt(questions, _checked(questions, tryout.draft).case, tryout.tutor)

    @routes.post("/test")
    def test(suite: str, tryout: Tryout) -> dict[str, Any]:
        stats = tests[tryout.id] = RunStats()
        questions = named_suite(suite)
        case = _checked(questions, tryout.draft).case
        return try_case(questions, case, tryout.tutor, tryout.judge, stats)

    @routes.post("/cancel")
    def cancel(test: TestId) -> dict[str, bool]:
        if stats := tests.get(test.id):
            stats.is_interrupted = True
        return {"was_running": stats is not None}

    @routes.post("/save")
    def save(suite: str, draft: Draft) -> dict[str, Any]:
        return save_draft(named_suite(suite), draft)

    return routes


def _checked(questions: SuiteQuestions, draft: Draft) -> Checked:
    return check_draft(questions, draft, questions.starting_point(draft))


def _explain(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, InvalidDraftError):
        problems = [problem.model_dump() for problem in error.problems]
        return JSONResponse({"message": str(error), "problems": problems}, 422)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][1:]))
        return JSONResponse({"message": f"The builder can't read {where!a}: {first['msg']}."}, 400)
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    return JSONResponse({"message": str(error)}, status)
