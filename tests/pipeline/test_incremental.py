"""Whatever is edited, and whatever becomes of the caches, the results equal a rebuild from nothing.

Try other sequences with EDITS_SEED=N.
"""

import json
import os
import random
import shutil
import zlib

import pytest

from tests.support.bench import TINY_RUBRIC
from tests.support.model_server import Raw, example_of
from tests.support.published import assert_as_rebuilt
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader, save_ratings

GATE = {
    "id": "short",
    "description": "Short?",
    "gate": True,
    "rule": {"name": "length", "max_chars": {1: 18}},
}
EDITS_AT_ONCE = 2


class Editor:
    """Each method named `edit_*` makes one random change."""

    def __init__(self, bench, server, seed):
        self.bench, self.random = bench, random.Random(seed)
        self.failing = None
        self.rubric = {"version": 1, "criteria": [*map(dict, TINY_RUBRIC["criteria"]), GATE]}
        server.respond = self.respond
        for suite in ("one", "two"):
            bench.add_tiny_suite(suite, questions=4, rubric=self.rubric, skill="Teaching")
            for name in ("notes.md", "tips.md"):
                bench.write(f"suites/{suite}/materials/{name}", f"Read the {name}.")
            self.write_materials(suite, ["notes.md", "tips.md"])
        tutors = [{"name": name, "model": f"lab/{name}"} for name in "ab"]
        bench.configure(
            server, suites=["one", "two"], tutors=tutors, prices={"lab/a": {"input": 1, "output": 2}}
        )

    def respond(self, call):
        number = zlib.crc32(f"{call.model} {call.text}".encode())
        if self.failing == ("judge" if call.is_judge else "tutor") and number % 2:
            return "no verdict" if call.is_judge else Raw(500, {"error": {"message": "Down."}})
        if call.is_judge:
            return json.dumps(example_of(call.schema, max if number % 3 else min))
        return f"Try step {number % 100}." + " Why?" * (number % 3)

    def words(self):
        return f"word{self.random.randrange(10**6)}"

    def suite(self):
        return self.random.choice(self.bench.models["suites"])

    def question(self):
        return self.random.choice(sorted((self.bench.data / "suites" / self.suite() / "questions").iterdir()))

    def write_question(self, folder, **fields):
        question = {"type": self.random.choice(["debugging", "idea"]), "student_message": self.words()}
        self.bench.write(folder / "question.yaml", question | fields)

    def write_materials(self, suite, names):
        question = {"type": "idea", "student_message": "What should I read?", "materials": names}
        self.bench.write(f"suites/{suite}/questions/EX4/question.yaml", question)

    def save_rubric(self):
        self.bench.write(f"suites/{self.suite()}/rubric.yaml", self.rubric)

    def rate(self, header):
        suite = self.suite()
        rows = self.bench.rows(
            f"SELECT case_id, tutor, trial, reply_hash FROM responses WHERE suite = '{suite}'"
        )
        wording = load_suite(self.bench.workspace, suite).criteria["tone"].text_hash
        ratings = [
            Rating(**row, criterion="tone", criterion_hash=wording, points=self.random.randrange(3))
            for row in sorted(rows, key=str)
        ]
        save_ratings(self.bench.workspace, suite, header, ratings[1:])

    def cache_files(self):
        return sorted(path for path in self.bench.workspace.cache_dir.rglob("*") if path.is_file())

    def edit_by_adding_a_first_question(self):
        self.write_question(self.question().with_name(f"A{self.words()}"))

    def edit_by_adding_a_dialogue(self):
        self.write_question(self.question().with_name(self.words()), student_followups=[self.words()])

    def edit_a_question(self):
        self.write_question(self.question())

    def edit_the_order_of_materials(self):
        for suite in ("one", "two"):
            self.write_materials(suite, ["tips.md", "notes.md"])

    def edit_a_category(self):
        with (self.question() / "question.yaml").open("a") as file:
            file.write(f"category: {self.words()}\n")

    def edit_by_giving_a_question_a_criterion(self):
        self.write_question(self.question(), criteria=[TINY_RUBRIC["criteria"][0] | {"id": self.words()}])

    def edit_by_removing_a_question(self):
        shutil.rmtree(self.question())

    def edit_a_criterion(self):
        self.rubric["criteria"][0]["description"] = self.words()
        self.save_rubric()

    def edit_weights_and_order(self):
        self.rubric["criteria"][1:] = [GATE, TINY_RUBRIC["criteria"][1] | {"weight": 3}]
        self.save_rubric()

    def edit_the_label(self):
        self.rubric["version"] += 1
        self.save_rubric()

    def edit_the_prompt(self):
        self.bench.write(f"suites/{self.suite()}/prompts/default.txt", self.words())

    def edit_the_settings(self):
        settings = {
            "title": self.words(),
            "total": "mean",
            "pass_threshold": 0.5,
            "params": {"max_tokens": 99},
        }
        self.bench.write(f"suites/{self.suite()}/suite.yaml", settings)

    def edit_by_adding_a_tutor(self):
        self.bench.configure(tutors=[{"name": "c", "model": "lab/c"}, *self.bench.models["tutors"]])

    def edit_by_renaming_a_tutor(self):
        self.random.choice(self.bench.models["tutors"])["name"] = self.words()
        self.bench.configure()

    def edit_by_removing_a_tutor(self):
        self.bench.configure(tutors=self.bench.models["tutors"][:-1])

    def edit_by_adding_a_judge(self):
        self.bench.configure(judges=[*self.bench.models["judges"], {"name": "k", "model": "lab/k"}])

    def edit_a_judge(self):
        self.bench.models["judges"][0]["model"] = f"lab/{self.words()}"
        self.bench.configure()

    def edit_the_trials(self):
        self.bench.configure(trials={"default": 1, self.suite(): 2})

    def edit_by_rating(self):
        self.rate(RatingsHeader(rater="teacher", kind="human"))

    def edit_by_correcting(self):
        self.rate(RatingsHeader(rater="hybrid-j", kind="correction", corrects="j"))

    def edit_by_adding_a_suite(self):
        self.bench.add_tiny_suite("three", questions=2, rubric=self.rubric)
        self.bench.configure(suites=[*self.bench.models["suites"], "three"])

    def edit_by_dropping_a_suite(self):
        dropped = self.suite()
        self.bench.configure(
            suites=[name for name in self.bench.models["suites"] if name != dropped], trials=1
        )

    def edit_while_tutors_fail(self):
        self.failing = "tutor"
        self.edit_the_prompt()

    def edit_while_judges_fail(self):
        self.failing = "judge"
        self.edit_a_criterion()

    def edit_by_deleting_caches(self):
        files = self.cache_files()
        for path in self.random.sample(files, len(files) // 2):
            path.unlink()

    def edit_by_damaging_caches(self):
        for path in self.cache_files():
            data = bytearray(path.read_bytes())
            if data:
                data[self.random.randrange(len(data))] ^= 1
            path.write_bytes(
                self.random.choice([data, data, data[: len(data) // 2], self.random.randbytes(99)])
            )

    def edit_by_damaging_the_outputs(self):
        workspace = self.bench.workspace
        for path in (workspace.duckdb_file, workspace.html_report, workspace.workbook_file(self.suite())):
            path.write_bytes(b"")


@pytest.mark.slow
def test_results_after_random_edits_equal_a_rebuild_from_nothing(bench, server, tmp_path):
    editor = Editor(bench, server, int(os.environ.get("EDITS_SEED", "1")))
    edits = [name for name in vars(Editor) if name.startswith("edit_")]
    editor.random.shuffle(edits)
    bench.cli("run")
    for start in range(0, len(edits), EDITS_AT_ONCE):
        editor.failing = None
        # Ratings are made from the warehouse, so they come before any damage to it.
        step = sorted(edits[start : start + EDITS_AT_ONCE], key=lambda name: "damaging" in name)
        for name in step:
            getattr(editor, name)()
        bench.cli("run", expect=(0, 1))
        assert_as_rebuilt(bench, tmp_path / "rebuilt", f"after {step}")
