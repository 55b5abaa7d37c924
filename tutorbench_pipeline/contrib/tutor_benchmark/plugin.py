"""Registers Tutor Benchmark's HTTP protocols, evaluators, case files and corpora."""

from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.plugins import briefings, data_formats, exchange_formats, providers, rules
from tutorbench_pipeline.providers.registry import Api

_GENERATE_RANGES = {"max_tokens": (1, 32_768), "temperature": (0, 2), "seed": (0, 2**31 - 1)}
_GENERATE_PARAMS = (*_GENERATE_RANGES, "reasoning_effort", "thinking")


def _check_generate_params(params: Mapping[str, Any]) -> str | None:
    if rejected := [name for name in params if name not in _GENERATE_PARAMS]:
        return f"the generate API does not take {' or '.join(rejected)}. Remove that from params."
    for name, (low, high) in _GENERATE_RANGES.items():
        value = params.get(name, low)
        if not isinstance(value, int | float) or not low <= value <= high:
            return f"the generate API takes a {name} from {low} to {high:,}. Change it in params."
    return None


providers.add(
    "respond",
    Api(
        client=f"{__package__}.tutor_http:RespondModel",
        tutor_request=f"{__package__}.requests:respond_request",
        roles=("tutor",),
        example_path="respond",
    ),
)
providers.add(
    "generate",
    Api(
        client=f"{__package__}.generate:GenerateModel",
        tutor_request=f"{__package__}.requests:generate_request",
        roles=("tutor",),
        example_path="generate",
        check_params=_check_generate_params,
    ),
)

rules.add("contains_forbidden_phrase", f"{__package__}.rules:ContainsForbiddenPhrase")
rules.add("contains_required_concept", f"{__package__}.rules:ContainsRequiredConcept")
rules.add("structured_keyword_coverage", f"{__package__}.rules:StructuredKeywordCoverage")
rules.add("contains_normalized_expression", f"{__package__}.rules:ContainsNormalizedExpression")
rules.add("matches_ground_truth", f"{__package__}.rules:MatchesGroundTruth")
rules.add("direct_answer_leak", f"{__package__}.rules:DirectAnswerLeak")
rules.add("response_length_range", f"{__package__}.rules:ResponseLengthRange")
rules.add("empty_response", f"{__package__}.rules:EmptyResponse")

data_formats.add("tutor_eval", f"{__package__}.cases:load")
briefings.add("tutor_benchmark", f"{__package__}.briefing:describe")
exchange_formats.add("tutor_benchmark", f"{__package__}.commands")
