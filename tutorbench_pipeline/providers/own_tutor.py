"""What a Python tutor and `api: http` share: the values that each may ask for."""

import uuid
from typing import Any

from tutorbench_pipeline.providers.base import Request
from tutorbench_pipeline.providers.wire import chat_content


def tutor_values(provider: str, request: Request) -> dict[str, Any]:
    """`config.placeholders.TUTOR_VALUES`, from a request that `tutoring/own_request.py` laid out."""
    case = request.context or {}
    messages = [{"role": it.role, "content": chat_content(it)} for it in request.messages]
    # For a chat model, the student's first message has the materials and code in front of it.
    spoken = [
        {"role": it.role, "content": case["first_message"] if index == case.get("first_at") else it.content}
        for index, it in enumerate(request.messages)
        if it.role != "system"
    ]
    return {
        "messages": messages,
        "student_message": spoken[-1]["content"],
        "history": spoken[:-1],
        "system": next((it.content for it in request.messages if it.role == "system"), ""),
        "context": case.get("context", ""),
        "images": [picture.sent().data_url for picture in request.images],
        "conversation_id": str(uuid.uuid5(uuid.NAMESPACE_URL, f"{provider}/{case.get('conversation')}")),
        "case_id": case.get("case_id"),
        "trial": case.get("trial"),
        "model": request.model,
        "params": dict(request.params),
    }
