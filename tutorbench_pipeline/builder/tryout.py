"""Puts a draft to a tutor and a judge. The calls are those of a run's first trial, so a run reuses them."""

import asyncio
from dataclasses import asdict, replace
from typing import Any, TypeVar

from tutorbench_pipeline.builder.questions import SuiteQuestions
from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.calls.drivers.live import WorkItem, perform
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.config.load import Config, load_config
from tutorbench_pipeline.config.roles import takes_part
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.registry import capabilities
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.scorers.rule import rule_score
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import Partition, RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.study.tuning import with_tuned_judges
from tutorbench_pipeline.study.weights import list_models
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

T = TypeVar("T")


def model_choices(questions: SuiteQuestions) -> dict[str, Any]:
    config = load_config(questions.workspace)
    tutors = [it for it in config.tutors if takes_part(it, questions.name) or it.model.makes_calls]
    servers = [name for name, settings in config.providers.items() if capabilities(settings).lists_weights]
    return {
        "tutors": [{"name": it.name, "model": str(it.model), "kind": it.kind} for it in tutors],
        "judges": [{"name": it.name, "model": str(it.model)} for it in config.judges if it.model],
        "installed": [model for server in servers for model in _installed(config, server)],
    }


def preview_prompt(questions: SuiteQuestions, case: Case, tutor: str) -> dict[str, Any]:
    with Study(questions.workspace, _selection(questions, tutor, None)) as study:
        return {"prompt": _prompt(_results(study, questions, case), tutor, case)}


def try_case(
    questions: SuiteQuestions, case: Case, tutor: str, judge: str | None, stats: RunStats
) -> dict[str, Any]:
    """Setting `stats.is_interrupted` cancels it, as Ctrl-C does a run."""
    with Study(questions.workspace, _selection(questions, tutor, judge), writable=True) as study:
        study.look_for_new_weights()
        results = _results(study, questions, case)
        if judge and judge not in results.participants.judges:
            raise InputError.at(f"{judge} has nothing to score in this question. Try it without a judge.")
        partition, model = Partition(tutor, 1), results.participants.tutors[tutor].model
        if model.makes_calls:
            response = _perform(study, results.conversation(partition, case), stats)
        else:
            [response] = results.responses(partition)
        evaluation = None
        if judge and response.status == "ok":
            scorer = results.participants.judges[judge]
            script = results.evaluation(scorer, response)
            evaluation = _perform(study, script, stats)
    return {
        "tutor": tutor,
        "judge": judge,
        "prompt": _prompt(results, tutor, case),
        "status": response.status,
        "detail": response.detail,
        "turns": [turn.record() for turn in response.turns],
        "is_truncated": response.is_truncated,
        "findings": _findings(response, study.config.code) if response.status == "ok" else [],
        "verdict": evaluation and _verdict(evaluation),
        "calls_made": stats.made.total(),
        "cost_usd": None if stats.n_unpriced else stats.cost_usd,
    }


def _installed(config: Config, provider: str) -> list[str]:
    try:
        return [f"{provider}/{model.id}" for model in asyncio.run(list_models(config, provider))]
    except ProviderError:
        # Many teachers have no Ollama, or have not started it.
        return []


def _selection(questions: SuiteQuestions, tutor: str, judge: str | None) -> RunOptions:
    return RunOptions(suites=(questions.name,), models=(tutor,), judges=(judge,) if judge else ())


def _results(study: Study, questions: SuiteQuestions, case: Case) -> Results:
    """As for a run of a suite that held only this case. Nobody is enrolled, so no leaderboard changes."""
    participants = study.resolve(replace(questions.suite, cases=[case]))
    [tutor] = study.options.models
    if tutor not in participants.tutors:
        is_known = any(configured.name == tutor for configured in study.config.tutors)
        raise InputError.at(
            f"{tutor} repeats a written reply, and this question has none for it. Write one, or pick a model."
            if is_known
            else f'There is no tutor named "{tutor}". Reload the page to see those in models.yaml.'
        )
    results = Results(study.factory, participants, study.ledger.calls)
    # Examples come from the suite's other questions.
    has_examples = any(it.tuning and it.tuning.rater for it in participants.judges.values())
    source = study.results(questions.name) if has_examples else results
    results.participants = with_tuned_judges(study.workspace, source, participants)
    return results


def _perform(study: Study, script: Steps[T], stats: RunStats) -> T:
    results: list[T] = []

    def keep(result: T, _: int) -> tuple[()]:
        results.append(result)
        return ()

    asyncio.run(perform([WorkItem(script, keep)], study.config, study.ledger.calls, RunLimits(), stats))
    if not results:
        raise InputError.at("The test was cancelled.")
    return results[0]


def _prompt(results: Results, tutor: str, case: Case) -> dict[str, Any] | None:
    if not results.participants.tutors[tutor].model.makes_calls:
        return None
    request = next(results.conversation(Partition(tutor, 1), case)).request
    settings = {
        "params": request.params,
        "stop": request.stop,
        "tools": [asdict(tool) for tool in request.tools],
        "context": request.context,
    }
    return {
        "messages": [{"role": message.role, "text": message.content} for message in request.messages],
        "settings": {name: value for name, value in settings.items() if value},
    }


def _findings(response: Response, code: Code) -> list[dict[str, Any]]:
    findings = []
    for criterion in response.case.scorer_view.criteria:
        if criterion.rule or criterion.cap:
            finding = rule_score(criterion, response, code)
            findings.append(
                {
                    "criterion": criterion.id,
                    "gate": _gate(criterion, finding.points),
                    "is_cap": criterion.cap is not None,
                    "points": finding.points,
                    "max_points": criterion.max_points,
                    "explanation": finding.explanation,
                }
            )
    return findings


def _gate(criterion: Criterion, points: float | None) -> str | None:
    if not criterion.gate or points is None:
        return None
    least = criterion.max_points if criterion.gate_min_points is None else criterion.gate_min_points
    return "pass" if points >= least else "fail"


def _verdict(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "percent": None if evaluation.total is None else 100 * evaluation.total,
        "gate": evaluation.gate,
        "scores": [
            {
                "criterion": score.criterion.id,
                "status": score.status,
                "gate": _gate(score.criterion, score.points),
                "points": score.points,
                "max_points": score.criterion.max_points,
                "explanation": score.explanation,
            }
            for score in evaluation.scores
            if score.source != "rule"
        ],
    }
