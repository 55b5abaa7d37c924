"""The builder's routes. Each request reads the workspace afresh, so edits made by hand show at once."""

import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from tutorbench_pipeline.builder.drafts import check_draft, starting_point
from tutorbench_pipeline.builder.form import (
    MAX_ATTEMPTS,
    MAX_PROGRAM_BYTES,
    ChangedOnDiskError,
    Draft,
    InvalidDraftError,
    Payload,
)
from tutorbench_pipeline.builder.guard import guard
from tutorbench_pipeline.builder.questions import SuiteQuestions, writable_suites
from tutorbench_pipeline.builder.saving import save_draft
from tutorbench_pipeline.builder.tryout import model_choices, preview_prompt, try_case
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.contrib.vex import block_table, parse_program
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.files.text import decode
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.workspace import Workspace

_STATUS = {InputError: 400, ChangedOnDiskError: 409, StorageError: 507}


class Tryout(Payload):
    draft: Draft
    tutor: str
    judge: str | None = None


def create_app(workspace: Workspace) -> FastAPI:
    # FastAPI's documentation pages load scripts from a CDN.
    app = FastAPI(openapi_url=None)
    app.middleware("http")(guard)
    for kind in (*_STATUS, InvalidDraftError, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    app.include_router(_general_routes(workspace), prefix="/api")
    app.include_router(_suite_routes(workspace), prefix="/api/suites/{suite}")
    # Windows may have .js down as plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _general_routes(workspace: Workspace) -> APIRouter:
    routes = APIRouter()

    @routes.get("/start")
    def start() -> dict[str, Any]:
        suites = writable_suites(workspace)
        with suppress(InputError):
            in_runs = load_config(workspace).suites
            suites.sort(key=lambda name: name not in in_runs)
        limits = {"attempts": MAX_ATTEMPTS, "program_bytes": MAX_PROGRAM_BYTES}
        return {"suites": suites, "limits": limits, "table": block_table()}

    @routes.post("/program")
    async def program(request: Request) -> dict[str, str]:
        data = await request.body()
        if len(data) > MAX_PROGRAM_BYTES:
            raise InputError.at(f"the file is over the limit of {MAX_PROGRAM_BYTES // 2**20} MB.")
        parsed = await run_in_threadpool(parse_program, decode(data))
        return {"xml": parsed.xml, "listing": parsed.listing}

    return routes


def _suite_routes(workspace: Workspace) -> APIRouter:
    routes = APIRouter()

    @routes.get("/questions")
    def overview(suite: str) -> dict[str, Any]:
        return SuiteQuestions(workspace, suite).overview()

    @routes.get("/questions/{question_id}")
    def question(suite: str, question_id: str) -> dict[str, Any]:
        return SuiteQuestions(workspace, suite).opened(question_id)

    @routes.get("/models")
    def models(suite: str) -> dict[str, Any]:
        return model_choices(SuiteQuestions(workspace, suite))

    @routes.post("/check")
    def check(suite: str, draft: Draft) -> dict[str, Any]:
        try:
            _case(SuiteQuestions(workspace, suite), draft)
        except InvalidDraftError as error:
            return {"problems": error.problems}
        return {"problems": []}

    @routes.post("/prompt")
    def prompt(suite: str, tryout: Tryout) -> dict[str, Any]:
        questions = SuiteQuestions(workspace, suite)
        return preview_prompt(questions, _case(questions, tryout.draft), tryout.tutor)

    @routes.post("/test")
    def test(suite: str, tryout: Tryout) -> dict[str, Any]:
        questions = SuiteQuestions(workspace, suite)
        return try_case(questions, _case(questions, tryout.draft), tryout.tutor, tryout.judge)

    @routes.post("/save")
    def save(suite: str, draft: Draft) -> dict[str, Any]:
        return save_draft(SuiteQuestions(workspace, suite), draft)

    return routes


def _case(questions: SuiteQuestions, draft: Draft) -> Case:
    return check_draft(questions, draft, starting_point(questions, draft)).case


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
