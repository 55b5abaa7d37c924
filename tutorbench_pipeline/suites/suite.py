"""A suite, loaded and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.benchmark import Benchmark
from tutorbench_pipeline.suites.case import Case, Document
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.recordings import Recording
from tutorbench_pipeline.suites.rubric import Criterion, RubricFile
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.suites.templates import Template


@dataclass(frozen=True)
class TutorSetup:
    """How a suite puts its cases to a tutor. It holds nothing that only scorers may see."""

    suite: str
    settings: SuiteFile
    prompts: Mapping[str, Template]
    user_template: Template | None

    @cached_property
    def variables(self) -> list[str]:
        """The names that any of its templates uses."""
        templates = filter(None, [*self.prompts.values(), self.user_template])
        return sorted({name for template in templates for name in template.names})


@dataclass(frozen=True, eq=False)
class Suite:
    name: str
    settings: SuiteFile
    tutor_setup: TutorSetup
    rubric: RubricFile
    rubric_source: YamlFile
    assignments: Mapping[str, Document]
    floors: Mapping[str, Template]
    benchmark: Benchmark
    cases: Sequence[Case]
    excluded: Sequence[Case] = ()
    recordings: Sequence[Recording] = ()
    """Those that come with its data set."""
    ratings: Sequence[RatingSet] = ()
    """Those that come with its data set."""
    logged_by: Mapping[str, str] = field(default_factory=dict)
    """For each case that is a turn of a logged conversation, the tutor that took it."""
    first_stored_as: tuple[str, ...] = ()
    """The label and hash that the ledger first had for this wording of the rubric, if they differ."""

    @property
    def templates(self) -> list[Template]:
        setup = self.tutor_setup
        return list(filter(None, [*setup.prompts.values(), setup.user_template, *self.floors.values()]))

    @property
    def title(self) -> str:
        return self.settings.title or self.name

    @property
    def has_only_logs(self) -> bool:
        return bool(self.logged_by) and len(self.logged_by) == len(self.cases)

    def cases_for(self, tutor: str) -> Sequence[Case]:
        """A logged tutor has its own turns. Any other has the questions, or failing those every turn."""
        if not self.logged_by:
            return self.cases
        owner = tutor if tutor in self.logged_by.values() else None
        return [case for case in self.cases if self.logged_by.get(case.id) == owner] or self.cases

    def needs_student(self, case: Case) -> bool:
        return case.dialogue.needs_student_model or self.settings.outcome is not None

    @cached_property
    def by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases}

    @cached_property
    def criteria(self) -> dict[str, Criterion]:
        """Every criterion in use by id: the shared ones in the rubric's order, then the cases' own."""
        used: dict[str, Criterion] = {}
        for case in self.cases:
            for criterion in case.scorer_view.criteria:
                used.setdefault(criterion.id, criterion)
        shared = {criterion.id: criterion for criterion in self.rubric.criteria if criterion.id in used}
        return shared | {name: criterion for name, criterion in used.items() if name not in shared}

    @cached_property
    def tags(self) -> dict[str, dict[str, str]]:
        """By case. Values that differ only in capitals are one, spelt as it first appears."""
        first: dict[tuple[str, str], str] = {}
        return {
            case.id: {tag: first.setdefault((tag, it.casefold()), it) for tag, it in case.tags.items()}
            for case in self.cases
            if case.tags
        }

    @cached_property
    def scorers(self) -> set[str]:
        return {criterion.scored_by for case in self.cases for criterion in case.scorer_view.criteria}

    @cached_property
    def wordings(self) -> dict[str, list[Criterion]]:
        """Each criterion's distinct wordings: the shared one and those of single questions."""
        found = {criterion.id: {criterion.content_hash: criterion} for criterion in self.rubric.criteria}
        for case in self.cases:
            for criterion in case.scorer_view.criteria:
                found.setdefault(criterion.id, {})[criterion.content_hash] = criterion
        return {name: list(by_hash.values()) for name, by_hash in found.items()}

    @cached_property
    def rubric_hash(self) -> str:
        wordings = {name: sorted(it.content_hash for it in items) for name, items in self.wordings.items()}
        return with_judge_prompt(short_hash(wordings), self.settings.judge_prompt)

    @property
    def stored_as(self) -> tuple[str, ...]:
        """The rubric's label and hash, as they enter evaluations' ids."""
        return self.first_stored_as or (self.rubric.version, self.rubric_hash)

    @cached_property
    def tutor_hash(self) -> str:
        """Covers the prompts and questions, and nothing that only scorers see."""
        return short_hash(
            [
                {name: template.text for name, template in self.tutor_setup.prompts.items()},
                {name: assignment.text for name, assignment in self.assignments.items()},
                [case.tutor_view.content_hash for case in self.cases],
            ]
        )

    @cached_property
    def content_hash(self) -> str:
        settings, cases = self.settings.model_dump(mode="json"), [case.content_hash for case in self.cases]
        tags = [self.tags] if self.tags else []
        # A case's hash leaves out what changes only its drawings.
        added = [
            it.settings.model_dump(mode="json")
            for case in self.cases
            for it in case.scorer_view.extensions.values()
        ]
        return short_hash(
            [self.tutor_hash, settings, self.rubric.version, self.rubric_hash, cases, *tags, *added]
        )


def with_judge_prompt(criteria_hash: str, judge_prompt: str | None) -> str:
    return short_hash([criteria_hash, judge_prompt]) if judge_prompt else criteria_hash
