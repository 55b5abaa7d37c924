"""Seeded property tests for the readers and the ledger key."""

import json
from dataclasses import replace
from pathlib import Path

import yaml
from hypothesis import given
from hypothesis import strategies as st

from tutorbench_pipeline.calls.call import call_key
from tutorbench_pipeline.contrib.vex import parse_program
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.text import decode, tidy
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.providers.base import Message, Request, Tool, ToolCall
from tutorbench_pipeline.suites.questions import QuestionFile

PATH = Path("question.yaml")
texts = st.text(
    st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff") | st.sampled_from("\n\t:#'")
)
params = st.dictionaries(
    st.sampled_from(["seed", "temperature", "stop"]), st.integers(0, 3) | st.text("ab", max_size=2)
)
messages = st.lists(
    st.builds(Message, st.sampled_from(["system", "user"]), st.text('a,"', max_size=3)), max_size=2
)
requests = st.builds(Request, st.sampled_from("ab"), messages.map(tuple), params)
calls = st.tuples(st.sampled_from("ab"), st.sampled_from([None, "a"]), requests, st.integers(1, 2))


@given(texts, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n", "\r"]))
def test_text_reads_the_same_in_every_encoding_and_line_ending(text, encoding, ending):
    assert decode(text.replace("\n", ending).encode(encoding)) == text
    assert tidy(text.replace("\n", " \n") + " ") == tidy(text) == tidy(tidy(text))


@given(texts.filter(str.strip), st.sampled_from([None, '"', "|"]))
def test_a_message_survives_yaml_however_it_is_quoted(message, style):
    text = yaml.safe_dump({"type": "t", "student_message": tidy(message)}, default_style=style)
    assert YamlFile.parse(text, PATH).validate(QuestionFile).student_message == tidy(message)


@given(st.binary() | st.text('<>/xml block{}[]":,&*!-?|\n\tworkspace1').map(str.encode))
def test_readers_answer_any_bytes_with_a_value_or_a_located_problem(data):
    readers = [
        lambda text, path: YamlFile.parse(text, path).validate(QuestionFile),
        parse_json,
        parse_program,
    ]
    for read in readers:
        try:
            read(decode(data, PATH), PATH)
        except InputError as error:
            assert all(problem.path == PATH and problem.message for problem in error.problems)


@given(
    st.recursive(
        st.none() | st.integers() | texts, lambda it: st.lists(it) | st.dictionaries(texts, it), max_leaves=8
    )
)
def test_json_reads_back_as_written(value):
    assert parse_json(json.dumps(value, ensure_ascii=False)) == value


@given(st.lists(calls, min_size=2, max_size=12))
def test_keys_are_equal_exactly_when_calls_are(some):
    for first in some:
        assert [call_key(*first) == call_key(*second) for second in some] == [
            first == second for second in some
        ]


@given(requests)
def test_the_key_ignores_the_order_of_params_and_how_a_number_is_written(request):
    respelt = {
        name: float(it) if isinstance(it, int) else it for name, it in reversed(request.params.items())
    }
    assert call_key("p", None, replace(request, params=respelt), 1) == call_key("p", None, request, 1)


def test_the_key_is_pinned_so_that_upgrades_keep_the_ledger():
    plain = Request("gemma3:4b", (Message("system", "Tutor."), Message("user", "¿Why?")), {"max_tokens": 512})
    used = ToolCall("id", "look", {"page": 1})
    full = Request(
        "m",
        (Message("assistant", "", (used,)), Message("tool", "Text.", answers=used)),
        schema={"type": "object"},
        mode="completion",
        stop=("\n",),
        tools=(Tool("look", "Looks.", {"type": "object"}),),
        context={"case_id": "EX1"},
    )
    assert (
        call_key("ollama", None, plain, 1)
        == "a3efdcb57cb955c22645be2a26e59d96838e0a9a518cbb92ead6d4708d153f3a"
    )
    assert (
        call_key("lab", "r2", full, 2) == "cf6948bab3accf55edbfeaad31ec5f0d6f5dd11467424d35a2522625425e702b"
    )
