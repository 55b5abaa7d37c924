import json
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.support.bench import Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.conversations.importing import import_conversations
from tutorbench_pipeline.exchange.conversations.messages import read_entry
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.load import load_suite

LOG = Path(__file__).with_name("conversations.jsonl")


def user(content):
    return {"role": "user", "content": content}


def tutor(content, **more):
    return {"role": "assistant", "content": content, **more}


def chat(name, *texts, **more):
    messages = [(tutor if at % 2 else user)(text) for at, text in enumerate(texts)]
    return {"id": name, "messages": messages, **more}


def request(name, *texts, **more):
    return chat(name, *texts[:-1], response={"choices": [{"message": tutor(texts[-1])}]}, **more)


def add(bench, *rows, suite="logs", name="prod", text=None):
    path = bench.root.parent / "log.jsonl"
    path.write_text(text or "".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    with Study(bench.workspace, writable=True) as study:
        return import_conversations(study, path, suite, name)


def ids(bench):
    return list(load_suite(bench.workspace, "logs").by_id)


@pytest.fixture
def ready(bench, server):
    bench.configure(server)
    return bench


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    with ModelServer() as server:
        bench = Bench(tmp_path_factory.mktemp("logs"))
        bench.configure(server)
        bench.cli("import", "conversations", LOG, "--suite", "logs", "--tutor", "prod")
        bench.cli("run")
        yield bench, server, list(server.calls)


def test_every_tutor_turn_is_judged_once(judged):
    replies = [re.search(r"<tutor_reply-\w+>\n.*(\[.*\])", call.text)[1] for call in judged[2]]
    assert sorted(replies) == sorted(re.findall(r"\[(?:first|turn\d)-\d+\]", LOG.read_text()))


def test_the_leaderboard_has_only_the_logged_tutor_with_nothing_pending(judged):
    board = judged[0].values("SELECT tutor, judge, n_expected, n_scored, n_pending FROM leaderboard")
    assert board == [("prod", "j", 24, 24, 0)]


def test_a_conversation_is_one_unit(judged):
    assert len({case.unit for case in load_suite(judged[0].workspace, "logs").cases}) == 12


def test_metadata_breaks_the_results_down(judged):
    assert judged[0].values("SELECT n_cases FROM tag_summary WHERE tag = 'topic' AND value = 'loops'") == [6]


def test_the_judge_sees_a_tool_call_but_no_system_prompt(judged):
    everything = "\n".join(call.text for call in judged[2])
    assert "The tutor called run({}), which gave: IndexError" in everything
    assert "AcmeTutor" not in everything


@pytest.mark.slow
def test_a_tutor_is_asked_logged_cases_only_while_it_is_named(ready, server):
    add(ready, chat("c1", "Why?", "Look."), chat("c2", "How?", "Try."))
    ready.cli("run", "--suite", "logs", "--model", "a", "--questions", "c1")
    assert len(server.tutor_calls) == 1
    ready.cli("run")
    assert len(server.tutor_calls) == 1
    assert ready.values("SELECT tutor FROM responses WHERE case_id = 'c1.t1' ORDER BY 1") == ["a", "prod"]
    ready.configure(tutors=[{"name": "a", "model": "lab/a", "suites": ["logs"]}])
    assert ready.plan()["tutor_calls"] == 1


def test_beside_questions_each_tutor_keeps_to_its_own_cases(ready, server):
    ready.add_tiny_suite("logs")
    add(ready, chat("c1", "Why?", "Look.", "And?", "Again."))
    add(ready, chat("c1", "How?", "Try."), name="beta")
    ready.cli("run")
    assert len(server.tutor_calls) == 3
    for relation in ("leaderboard", "criterion_summary"):
        counts = ready.values(f"SELECT DISTINCT tutor, n_scored, n_pending FROM {relation} ORDER BY 1")
        assert counts == [("a", 3, 0), ("beta", 1, 0), ("prod", 2, 0)]


@pytest.mark.parametrize("name", ["c1", None])
def test_a_conversation_logged_again_as_it_grows_stays_one(ready, name):
    short, long = chat(name, "Why?", "Look."), chat(name, "Why?", "Look.", "And?", "Again.")
    add(ready, short)
    assert (add(ready, short, long, short).n_turns, add(ready, long).n_turns, len(ids(ready))) == (1, 0, 2)


def test_another_conversation_under_a_used_id_is_kept_apart(ready):
    add(ready, chat(1, "Why?", "Look."))
    assert "had the id of a different one" in add(ready, chat(1, "How?", "Try.")).warnings[0]
    add(ready, chat(1, "How?", "Try."))
    assert ids(ready) == ["1.t1", "1-2.t1"]


def test_a_live_tutors_name_is_not_taken_over(ready):
    assert add(ready, chat("c1", "Why?", "Look."), name="a").tutor == "imported-a"


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_reads_like_lines(ready, indent):
    add(ready, text=json.dumps([chat("c1", "Why?", "Look."), chat("c2", "How?", "Try.")], indent=indent))
    assert ids(ready) == ["c1.t1", "c2.t1"]


@pytest.mark.parametrize(
    ("entry", "turns"),
    [
        ([user("a"), user("b"), tutor("c"), tutor("d"), user("thanks")], ["a\n\nb", "c\n\nd"]),
        ([tutor("Hello"), user("  x = 1\n"), tutor(None, refusal="No.")], ["Hello", "  x = 1", "No."]),
        ([user([{"type": "text", "text": "a"}, {"type": "image_url"}]), tutor("b")], ["a\n\n[image]", "b"]),
        ([user("a"), tutor(""), user("b"), tutor([{"type": "thinking"}, {"text": "c"}])], ["a\n\nb", "c"]),
        (
            [user("a"), tutor("b"), {"role": "tool", "content": {"n": 1}}, tutor("c")],
            ["a", '{"n": 1}', "b\n\nc"],
        ),
        (
            {"request": {"messages": [user("a")]}, "response": {"choices": [{"message": tutor("b")}]}},
            ["a", "b"],
        ),
        ([user("a")], []),
    ],
)
def test_messages_become_alternating_turns(entry, turns):
    assert [turn.text for turn in read_entry(entry, Counter()).turns] == turns


def test_any_metadata_becomes_text():
    metadata = {"Grade Level": 7, "class": {"id": "b"}, "flags": ["x", True], "blank": None}
    tags = read_entry(chat("c", "a", "b", metadata=metadata), Counter()).tags
    assert tags == {"grade_level": "7", "class_id": "b", "flags": "x, true"}


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ('{"id": "c2", "messages": [', "not valid JSON"),
        ('{"event": "login"}', 'no list of "messages". Write it as'),
        ("7", 'no list of "messages"'),
        ('{"messages": [{"role": "robot", "content": "a"}]}', 'message 1 needs a "role"'),
        ('{"messages": [{"role": "user", "body": "a"}]}', 'message 1 needs a "content"'),
        ('{"messages": [{"role": "user", "content": [{"type": "text"}]}]}', "content that is not text"),
        ('{"messages": [], "metadata": "x"}', '"metadata" should be an object'),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_stored(ready, line, fix):
    with pytest.raises(InputError, match=rf"log.jsonl:2: .*{re.escape(fix)}"):
        add(ready, text=f"{json.dumps(chat('c1', 'Why?', 'Look.'))}\n{line}\n")
    assert not list(ready.workspace.suites_dir.iterdir())


def test_a_suite_whose_rubric_cannot_score_logs_is_left_as_it_was(ready):
    only = {"id": "x", "description": "X?", "anchors": {0: "No.", 1: "Yes."}, "applies_to": "debugging"}
    ready.add_tiny_suite("logs", rubric={"criteria": [only]})
    with pytest.raises(InputError, match="no criterion applies to logs"):
        add(ready, chat("c1", "Why?", "Look."))
    assert ids(ready) == ["EX1", "EX2", "EX3"]


def test_a_log_of_requests_counts_each_turn_once_although_each_line_has_its_own_id(ready):
    session = {"metadata": {"session_id": "s1"}}
    lines = [request("r1", "Why?", "Look."), request("r2", "Why?", "Look.", "And?", "Again.")]
    lines += [
        request("r3", "How?", "Try.", **session),
        request("r4", "How?", "Try.", "So?", "Yes.", **session),
    ]
    done = add(ready, *lines)
    assert (done.n_new, done.n_turns, ids(ready)[2:]) == (2, 4, ["s1.t1", "s1.t2"])


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_requests_join_though_their_metadata_changes_and_two_students_open_alike(ready, step):
    said = [("s1", []), ("s2", []), ("s1", ["Why?", "Look."]), ("s2", ["How?", "Try."])]
    said.append(("s1", ["Why?", "Look.", "And?", "Again."]))
    lines = [
        request(f"r{at}", "Hi", "Hello!", *texts, metadata={"class": "7b", "student": student, "at": at})
        for at, (student, texts) in enumerate(said)
    ][::step]
    done = add(ready, *lines)
    assert (done.n_new, done.n_turns) == (2, 5)
    cases = load_suite(ready.workspace, "logs").cases
    assert sorted((it.tags["student"], it.tutor_view.student_message) for it in cases) == [
        *(("s1", text) for text in ("And?", "Hi", "Why?")),
        *(("s2", text) for text in ("Hi", "How?")),
    ]
    assert add(ready, *lines).n_turns == 0


def test_a_whole_number_is_the_same_id_and_tag_with_a_point():
    entry = read_entry(chat(12.0, "a", "b", metadata={"student": 17.0, "level": 1.5}), Counter())
    assert (entry.id, entry.tags) == ("12", {"student": "17", "level": "1.5"})


def test_a_file_that_is_not_json_gets_one_message(ready):
    with pytest.raises(InputError, match="this is not a JSON log") as raised:
        add(ready, text="role,content\n" + "user,Why?\n" * 30)
    assert len(raised.value.problems) == 1
