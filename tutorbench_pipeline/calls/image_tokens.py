"""What an image counts as in a prompt. Each vendor has its own rule, so these follow the common ones."""

from math import ceil

from tutorbench_pipeline.providers.base import Request

_GEMINI_USUAL, _GEMINI_MOST = 1120, 2240
_DEAREST_PER_PATCH = 2.46
"""OpenAI's nano models multiply their 32-pixel patches by this."""
_TILED_MODEL, _TILED_BASE, _PER_TILE = "gpt-4o-mini", 2833, 5667
"""It counts an image at many times what any other model does."""


def usual_image_tokens(request: Request) -> int:
    return sum(_usual(request.model, *it.sent_size) for it in request.images)


def most_image_tokens(request: Request) -> int:
    return sum(
        max(_usual(request.model, *size), _GEMINI_MOST, ceil(_DEAREST_PER_PATCH * _squares(*size, 32)))
        for size in (it.sent_size for it in request.images)
    )


def _usual(model: str, width: float, height: float) -> int:
    if _TILED_MODEL in model:
        scale = min(1, 768 / min(width, height))
        return _TILED_BASE + _PER_TILE * _squares(width * scale, height * scale, 512)
    return _GEMINI_USUAL if "gemini" in model else _squares(width, height, 28)


def _squares(width: float, height: float, side: int) -> int:
    return ceil(width / side) * ceil(height / side)
