"""A Hugging Face model run in this process by mistral.rs."""

import asyncio
import json
import os
import random
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import Client
from tutorbench_pipeline.providers.failures import quote
from tutorbench_pipeline.providers.wire import chat_content, count, split_params, stop_for_server

_DEFAULT_MAX_TOKENS = 2048
_LOAD_PARAMS = ("dtype", "in_situ_quant")
_MOST_SKIPPED_DRAWS = 48
_DTYPES = {"auto": "Auto", "f32": "F32", "f16": "F16", "bf16": "BF16"}
_MODEL_FILES = ["*.json", "*.safetensors", "*.jinja", "tokenizer.model"]


class LocalModel(Client):
    """Keeps one model in memory, and answers one call at a time."""

    may_start_in_thinking = True

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        self._engine_lock = threading.Lock()
        self._loaded: tuple[str, dict[str, Any]] | None = None
        self._runner: Any = None

    def _wire(self, request: Request) -> dict[str, Any]:
        params, thinking = split_params(request)
        params.pop("seed", None)
        body = {"max_tokens": _DEFAULT_MAX_TOKENS, **params}
        if stop := stop_for_server(request):
            body["stop_seqs"] = stop
        if request.schema is not None:
            body.update(grammar_type="json_schema", grammar=json.dumps(request.schema))
        if request.mode == "completion":
            body["prompt"] = request.messages[-1].content
        else:
            body["messages"] = [{"role": m.role, "content": chat_content(m)} for m in request.messages]
            if thinking is not None:
                body["enable_thinking"] = thinking
        return {"url": f"local:{request.model}", "body": body}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        outcome: Future[Reply] = Future()
        # A daemon, so that Ctrl-C need not wait for the end of a long reply.
        threading.Thread(
            target=self._work, args=(lambda: self._answer(request, body), outcome), daemon=True
        ).start()
        return await asyncio.wrap_future(outcome)

    async def _sees_images(self, model: str) -> bool | None:
        return _has_vision(await asyncio.to_thread(_folder, model, ["config.json"]))

    async def close(self) -> None:
        self._runner = self._loaded = None

    def _work(self, job: Callable[[], Reply], outcome: Future[Reply]) -> None:
        with self._engine_lock:
            if not outcome.set_running_or_notify_cancel():
                return
            try:
                outcome.set_result(job())
            except ProviderError as error:
                outcome.set_exception(error)
            except BaseException as error:  # A panic in the engine is not an Exception.
                outcome.set_exception(_engine_failure(error))

    def _answer(self, request: Request, body: dict[str, Any]) -> Reply:
        load_params = {key: body.pop(key) for key in _LOAD_PARAMS if key in body}
        is_chat = request.mode == "chat"
        engine = _engine()
        try:
            call = (engine.ChatCompletionRequest if is_chat else engine.CompletionRequest)(
                model="default", **body
            )
        except (TypeError, ValueError, OverflowError) as error:
            raise ProviderError(f"{quote(str(error))}. Change or remove that in params.", "model") from None
        runner = self._runner_for(request.model, load_params)
        response = (runner.send_chat_completion_request if is_chat else runner.send_completion_request)(call)
        choice = response.choices[0]
        return Reply(
            text=(choice.message.content if is_chat else choice.text) or "",
            thinking=(choice.message.reasoning_content if is_chat else None) or "",
            stop_reason=choice.finish_reason,
            input_tokens=count(response.usage.prompt_tokens),
            output_tokens=count(response.usage.completion_tokens),
            server_version=f"mistralrs {version('mistralrs')}",
            adjustments=_adjustments(request),
        )

    def _runner_for(self, model: str, load_params: dict[str, Any]) -> Any:
        if self._loaded != (model, load_params):
            # The old model's memory is freed before the new one needs it.
            self._runner = self._loaded = None
            self._runner = _load(model, load_params)
            self._loaded = (model, load_params)
        return self._runner


def _adjustments(request: Request) -> tuple[str, ...]:
    notes = {"tools not offered": bool(request.tools), "seed not applied": "seed" in request.params}
    return tuple(note for note, applies in notes.items() if applies)


def _engine() -> Any:
    # The engine logs to standard output, where it would break the progress bar and JSON output.
    os.environ.setdefault("RUST_LOG", "off")
    import mistralrs

    return mistralrs


def _load(model: str, params: dict[str, Any]) -> Any:
    dtype = _DTYPES.get(str(params.get("dtype", "auto")).lower())
    if dtype is None:
        raise ProviderError(f"unknown dtype. Set params.dtype to one of: {', '.join(_DTYPES)}.", "model")
    folder, engine = _folder(model, _MODEL_FILES), _engine()
    try:
        kind = engine.Which.MultimodalPlain if _has_vision(folder) else engine.Which.Plain
        runner = engine.Runner(
            which=kind(model_id=folder, dtype=getattr(engine.ModelDType, dtype)),
            token_source="none",
            in_situ_quant=params.get("in_situ_quant"),
        )
    except BaseException as error:
        message = f'cannot load "{model}": {quote(str(error))}. Use a model with safetensors weights.'
        raise ProviderError(message, "model") from None
    # The sampler always starts from one seed, so a trial run tomorrow would repeat today's word for word.
    draws = random.randint(1, _MOST_SKIPPED_DRAWS)
    runner.send_completion_request(
        engine.CompletionRequest(
            model="default", prompt="A", max_tokens=draws, temperature=1, ignore_eos=True
        )
    )
    return runner


def _has_vision(folder: str) -> bool:
    return "vision_config" in json.loads((Path(folder) / "config.json").read_bytes())


def _folder(model: str, files: list[str]) -> str:
    path = Path(model).expanduser()
    if (path / "config.json").is_file():
        return str(path.resolve())
    if path.is_dir() or path.is_absolute() or model.startswith("."):
        raise ProviderError(f'"{model}" has no config.json. Give a model\'s folder or its hub id.', "model")
    from huggingface_hub import snapshot_download

    try:
        return str(snapshot_download(model, allow_patterns=files, ignore_patterns=["*/*"]))
    except Exception as error:
        raise ProviderError(
            f'cannot download "{model}": {quote(str(error))}. '
            "Check the id and the network, set HF_TOKEN for a gated model, or give a folder.",
            "model",
        ) from None


def _engine_failure(error: BaseException) -> ProviderError:
    if "sequence length" in str(error):
        return ProviderError("the prompt exceeds the model's context length. Use a larger model.", "request")
    return ProviderError(f"the model failed: {quote(str(error))}. Check its params.", "request")
