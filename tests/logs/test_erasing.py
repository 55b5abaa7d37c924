import base64
import json
import re
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing

import dagster as dg
import duckdb
import pytest
import xlsxwriter
from PIL import Image

from tests.analysis.classroom import rate
from tests.logs.test_importing import add, chat
from tests.released.saved import FULL, RESULT_QUERIES, restore
from tests.support.batch_server import PROVIDERS, BatchServer
from tests.support.bench import Bench
from tests.support.databases import postgres_server
from tests.support.model_server import ModelServer, Raw, example_of
from tutorbench_pipeline.deploy.instance import open_instance
from tutorbench_pipeline.erasing.erase import planned
from tutorbench_pipeline.erasing.phrases import Phrases
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV
from tutorbench_pipeline.ledger.rescue import Rescue
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.load import load_suite

pytestmark = pytest.mark.slow

SECRET = "Zebulon"
SPENDING = "SELECT sum(n_replies), sum(n_failed_tries), round(sum(cost_usd), 9) FROM spending"


def contents(path):
    yield path.read_bytes().decode(errors="replace")
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from (archive.read(name).decode(errors="replace") for name in archive.namelist())
    elif path.suffix == ".duckdb":
        with duckdb.connect(path, read_only=True) as database:
            for (table,) in database.sql("SHOW TABLES").fetchall():
                yield str(database.sql(f"FROM {table}").fetchall())
    elif path.suffix in (".db", ".sqlite"):
        with closing(sqlite3.connect(path)) as database:
            yield from database.iterdump()


def holding(bench, text=SECRET):
    files = [path for path in bench.root.rglob("*") if path.is_file()]
    found = (path for path in files if path.exists() and any(text in it for it in contents(path)))
    return sorted(path.relative_to(bench.root).as_posix() for path in found)


def echo(call):
    """Tutors, judges and errors all repeat the name, and no more of the student's words."""
    if SECRET not in call.text:
        return None
    if call.model == "broken":
        return Raw(500, f"Cannot help {SECRET}")
    if call.is_judge:
        return json.dumps(example_of(call.schema)).replace("Good start.", f"It greets {SECRET} by name.")
    return f"Hello {SECRET}, what happens at step {call.number}?"


def erase(bench, suite, questions="", tag=""):
    with planned(bench.workspace, suite, questions, tag=tag, is_for_real=True) as erasure:
        erasure.carry_out()
    return erasure


def ask(bench, name, message):
    bench.write(
        f"suites/tiny/questions/{name}/question.yaml", {"type": "debugging", "student_message": message}
    )


@pytest.fixture(scope="module")
def erased(tmp_path_factory):
    """A question that was reworded, and asked by a tutor and a judge that are gone; and a conversation."""
    folder = tmp_path_factory.mktemp("erasing")
    with ModelServer(echo) as server:
        bench = Bench(folder / "workspace")
        bench.add_tiny_suite()
        bench.configure(server, prices={"lab/*": {"input": 1, "output": 1}})
        ask(bench, "EX1", f"I am {SECRET} and my first try fails")
        bench.cli(
            "run", "--model", "a,lab/old,lab/broken", "--judge", "j,lab/second", "--trials", 2, expect=1
        )
        bench.cli("forget", "--suite", "tiny")
        ask(bench, "EX1", f"This is {SECRET} again, with a “different” <loop>")
        said = [f"{SECRET} here, why is my list empty", "Print it.", "still stuck", "Look again."]
        with (folder / "log.jsonl").open("w") as log:
            for name, first in (("c1", said[0]), ("c2", "why is it None")):
                turns = zip(["user", "assistant"] * 2, [first, *said[1:]], strict=True)
                print(
                    json.dumps({"id": name, "messages": [{"role": r, "content": c} for r, c in turns]}),
                    file=log,
                )
        bench.cli("import", "conversations", folder / "log.jsonl", "--suite", "logs", "--tutor", "prod")
        bench.cli("run")
        bench.cli("baseline", "save", "main")
        bench.cli("export", "recording", "--name", "june", "--model", "a", "--suite", "tiny")
        for export in (["sheet", "--suite", "tiny"], ["tree"], ["packets", "--judge", "agent"]):
            bench.cli("export", *export)
        rating = {"reply_hash": "x", "criterion": "tone", "criterion_hash": "x", "points": 1}
        rows = [{"format_version": 1, "rater": "t", "kind": "human"}, rating | {"case_id": "EX2"}]
        rows.append(rating | {"case_id": "EX1", "explanation": f"{SECRET} is upset."})
        bench.write("ratings/t/tiny.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
        shutil.copy(bench.workspace.duckdb_file, bench.workspace.warehouse_dir / "before-1.duckdb")
        facts = {"spending": bench.values(SPENDING), "before": holding(bench)}
        facts["preview"] = bench.cli("erase", "--suite", "tiny", "--questions", 1)
        facts["after preview"] = holding(bench)
        erase(bench, "logs", "c1.t2")
        facts["output"] = bench.cli("erase", "--suite", "tiny", "--questions", 1, "--yes")
        yield bench, server, facts


def test_no_file_holds_the_text_afterwards(erased):
    bench, _, facts = erased
    assert {name.split("/")[0] for name in facts["before"]} == {
        "data_sources",
        "exports",
        "reports",
        "warehouse",
    }
    assert holding(bench) == []


def test_without_yes_it_only_says_what_would_go(erased):
    _, _, facts = erased
    assert facts["after preview"] == facts["before"]
    assert re.search(r"would erase 1 case of tiny: EX1\n(.*\n)+.*ledger.sqlite: \d+ calls", facts["preview"])


def test_it_names_what_it_cannot_reach(erased):
    assert "git history, backups" in erased[2]["output"]


def test_every_other_call_is_still_there(erased):
    bench, server, _ = erased
    server.reset()
    bench.cli("run")
    assert server.calls == []
    plan = bench.plan("--suite", "tiny", "--model", "lab/old", "--judge", "lab/second", "--trials", 2)
    assert (plan["tutor_calls"], plan["judge_calls"]) == (0, 0)


def test_the_whole_conversation_goes_with_one_of_its_turns(erased):
    assert erased[0].values("SELECT case_id FROM cases ORDER BY 1") == ["EX2", "EX3", "c2.t1", "c2.t2"]


def test_spending_stays_true(erased):
    assert erased[0].values(SPENDING) == erased[2]["spending"]


def test_stored_rows_of_other_cases_stay(erased):
    for name in ("ratings/t/tiny.jsonl", "recorded/june/tiny.jsonl", "baselines/main.jsonl"):
        text = (erased[0].data / name).read_text()
        assert ('"EX2"' in text, '"EX1"' in text) == (True, False)


def test_a_warehouse_that_was_set_aside_keeps_the_other_replies(erased):
    with duckdb.connect(erased[0].workspace.warehouse_dir / "before-1.duckdb", read_only=True) as database:
        assert database.sql("SELECT count(*) FROM responses").fetchall() == [(4,)]
        [(tags,)] = database.sql("SELECT tags FROM duckdb_databases() WHERE NOT internal").fetchall()
        assert tags["storage_version"] == "v1.0.0+"


def test_the_run_history_still_opens(erased):
    with open_instance(erased[0].workspace) as instance:
        records = instance.fetch_materializations(dg.AssetKey(["tiny", "responses"]), limit=99).records
        assert records[-1].asset_materialization.metadata["sample reply"].text == "(erased)"


def test_importing_the_log_again_does_not_bring_it_back(erased):
    bench = erased[0]
    output = bench.cli(
        "import", "conversations", bench.root.parent / "log.jsonl", "--suite", "logs", "--tutor", "prod"
    )
    assert "1 × conversations that were erased" in output
    assert holding(bench) == []


@pytest.mark.parametrize(
    ("suite", "questions", "message"),
    [
        ("tiny", "EX9", "matches nothing"),
        ("tiny", "2 3", "write 2,3"),
        ("logs", "1", "whole ids"),
        ("tny", "1", "tiny"),
    ],
)
def test_an_unclear_choice_is_refused(erased, suite, questions, message):
    with pytest.raises(InputError, match=message):
        erase(erased[0], suite, questions)


def test_it_is_refused_while_something_else_may_write(erased):
    with (
        Study(erased[0].workspace, writable=True),
        pytest.raises(InputError, match="is using this workspace"),
    ):
        erase(erased[0], "tiny", "EX2")


@pytest.fixture
def answered(bench, server):
    server.respond = echo
    bench.add_tiny_suite(questions=2)
    bench.configure(server)
    ask(bench, "EX1", f"I am {SECRET} and my first try fails")
    return bench


def test_a_shared_call_stays_until_its_last_case_goes(answered):
    ask(answered, "EX2", f"I am {SECRET} and my first try fails")
    answered.cli("run")
    notes = " ".join(erase(answered, "tiny", "EX1").notes)
    assert "2 calls that another case makes too" in notes
    assert "such as tiny EX2" in notes
    assert answered.plan()["tutor_calls"] == answered.plan()["judge_calls"] == 0
    answered.cli("erase", "--suite", "tiny", "--questions", "EX2", "--yes")
    assert holding(answered) == []
    answered.cli("run")


def test_an_erasure_cut_short_at_any_step_holds_runs_back_until_it_is_repeated(answered, tmp_path):
    answered.edit("suites/tiny/questions/EX1/question.yaml", "type:", "images: [shot.png]\ntype:")
    Image.new("RGB", (9, 9)).save(answered.write("suites/tiny/materials/shot.png", ""))
    answered.cli("run")
    with planned(answered.workspace, "tiny", "1", is_for_real=False) as preview:
        n_steps = len(preview.steps)
    for n_done in range(n_steps):
        bench = Bench(shutil.copytree(answered.root, tmp_path / str(n_done)))
        with planned(bench.workspace, "tiny", "1", is_for_real=True) as erasure:
            erasure.steps.insert(n_done + 1, type(erasure.steps[0])("", sys.exit))
            with pytest.raises(SystemExit):
                erasure.carry_out()
        assert "An erasure was cut short" in bench.cli("run", expect=2)
        erase(bench, "tiny", "1")
        assert holding(bench) + list(bench.data.rglob("*.png")) == []


def test_a_question_deleted_by_hand_can_still_be_erased(answered):
    answered.cli("run")
    shutil.rmtree(answered.data / "suites/tiny/questions/EX1")
    erase(answered, "tiny", "EX1")
    assert holding(answered) == []


def test_a_reply_that_waits_in_a_rescue_file_goes_too(answered):
    entry = dict.fromkeys(["error", "latency_ms", "input_tokens", "output_tokens", "cost_usd"])
    entry |= {"key": "k", "role": "tutor", "provider": "lab", "model": "a", "origin": "tiny/EX1"}
    entry |= {"reply": json.dumps({"text": f"Hi {SECRET}"}), "created_at": "2026-01-01T00:00:00"}
    Rescue(answered.workspace.rescue_dir).save(entry)
    erase(answered, "tiny", "EX1")
    assert holding(answered) == []


def test_it_is_refused_while_a_batch_is_out(answered, monkeypatch):
    monkeypatch.setenv("LAB_KEY", "key")
    with BatchServer(echo) as server:
        server.is_holding = True
        answered.configure(providers={"lab": PROVIDERS["openai"](server) | {"batch": True}})
        answered.cli("run", "--no-wait", expect=1)
        with pytest.raises(InputError, match="1 batch is out"):
            erase(answered, "tiny", "EX1")


@pytest.mark.parametrize("is_current", [True, False])
def test_verdicts_of_other_cases_go_if_their_judge_was_shown_it_as_an_example(answered, server, is_current):
    server.respond = lambda call: echo(call) if call.is_judge else f"Try step {call.number}. tone=1 hint=1"
    answered.cli("run")
    rate(answered, "teacher", answered.rows("FROM responses WHERE case_id = 'EX1'"))
    plain = answered.models["judges"]
    answered.configure(
        judges=[*plain, {"name": "shown", "model": "lab/j", "examples": {"rater": "teacher", "n": 1}}]
    )
    answered.cli("run")
    if not is_current:
        answered.configure(judges=plain)
    notes = " ".join(erase(answered, "tiny", "EX1").notes)
    assert ("Judge shown was shown one" in notes) == is_current
    assert holding(answered) == []
    assert answered.plan("--judge", "j")["judge_calls"] == 0


def test_a_probe_that_swapped_in_its_reply_goes_and_no_other(answered, server):
    server.respond = lambda call: f"Hi {SECRET}" if SECRET in call.text and not call.is_judge else echo(call)
    answered.cli("run")
    answered.cli("calibrate", "--probe", "--judge", "j")
    assert any(SECRET in call.text and "step 2 fail" in call.text for call in server.judge_calls)
    erase(answered, "tiny", "EX1")
    assert holding(answered) == []
    server.reset()
    answered.cli("calibrate", "--probe", "--judge", "j")
    assert server.calls == []


def test_a_tag_chooses_all_of_one_students_cases(answered):
    for name, student in (("EX1", "s1"), ("EX2", "s11"), ("EX3", "s1")):
        question = {"type": "debugging", "student_message": f"Why {name}?", "tags": {"student": student}}
        answered.write(f"suites/tiny/questions/{name}/question.yaml", question)
    for tag, message in (
        ("student=s2", "no case of tiny has"),
        ("student=S1", "Did you mean student=s1?"),
        ("studnt=s1", '"student"'),
        ("s1", "NAME=VALUE"),
    ):
        assert message in answered.cli("erase", "--suite", "tiny", "--tag", tag, expect=2)
    erase(answered, "tiny", tag="student=s1")
    assert list(load_suite(answered.workspace, "tiny").by_id) == ["EX2"]


@pytest.mark.parametrize("name", ["auth0|17", "class b - 3"])
def test_a_conversation_is_chosen_by_the_id_that_its_log_gave_it(answered, name):
    add(answered, chat(name, "Why?", "Look."), chat("c2", "How?", "Try."))
    erase(answered, "logs", name)
    assert list(load_suite(answered.workspace, "logs").by_id) == ["c2.t1"]
    assert not erase(answered, "logs", name).subject.ids


def test_what_may_be_the_same_students_is_named(answered):
    tagged = (chat("c1", it, "Look.", metadata={"student": it}) for it in ("s1", "S1"))
    add(answered, *tagged)
    preview = answered.cli("erase", "--suite", "logs", "--tag", "student=s1")
    assert "Kept: the cases tagged student=S1." in preview
    assert "Kept: c1-2, which the log gave the same id." in preview


@pytest.fixture
def workbook(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "shot.png")
    with xlsxwriter.Workbook(tmp_path / "class.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Question", f"I am {SECRET} and my loop fails", "Why?"])
        sheet.insert_image(1, 1, tmp_path / "shot.png")
    return tmp_path / "class.xlsx"


def test_a_workbooks_own_pictures_are_named(answered, workbook):
    answered.cli("new-suite", "class", "--from", workbook)
    assert "Kept: 1 picture embedded in" in answered.cli("erase", "--suite", "class", "--questions", "row1")


def test_a_workbook_is_searched_inside_a_bundle(workbook, tmp_path):
    with zipfile.ZipFile(tmp_path / "bundle.zip", "w") as archive:
        archive.write(workbook, workbook.name)
    assert Phrases([f"I am {SECRET} and my loop fails"]).are_in_file(tmp_path / "bundle.zip")


def test_what_a_bundle_brought_of_a_plug_in_rule_goes(answered, tmp_path):
    rubric = {"criteria": [{"id": "own", "description": "Any.", "rule": "quotes"}]}
    answered.write("suites/tiny/rubric.yaml", rubric)
    plug_in = "import tutorbench_pipeline as tb\n@tb.rule\ndef quotes(reply): return True, reply"
    answered.write("plugins/checks.py", plug_in)
    answered.configure(plugins=["plugins/checks.py"])
    answered.cli("run")
    answered.cli("export", "bundle", "--out", tmp_path / "study.zip")
    answered.cli("import", "bundle", tmp_path / "study.zip", "--workspace", tmp_path / "colleague")
    colleague = Bench(tmp_path / "colleague")
    assert "data_sources/recorded_rules.jsonl" in holding(colleague)
    colleague.cli("erase", "--suite", "tiny", "--questions", "EX1", "--yes")
    assert holding(colleague) == []
    assert colleague.values("SELECT case_id, points FROM scores") == [("EX2", 1)]


def test_code_and_images_go_although_other_students_files_have_their_names(bench, server):
    columns = {"id": "Id", "student_message": "Ask", "code": "Code", "images": "Shot"}
    bench.add_tiny_suite(questions=0, dataset={"files": [{"path": "t.csv"}], "columns": columns})
    bench.configure(server)
    rows = "".join(f"{it},help,{it}/main.py,{it}/shot.png\n" for it in ("ann", "bo"))
    folder = bench.write("suites/tiny/t.csv", f"Id,Ask,Code,Shot\n{rows}").parent
    bench.write("suites/tiny/materials/.keep", "")
    question = {"type": "debugging", "student_message": "help", "images": ["cy.png"]}
    bench.write("suites/tiny/questions/cy/question.yaml", question)
    for name in ("ann", "bo"):
        bench.write(f"suites/tiny/{name}/main.py", "x")
    shots = {}
    for name, colour in (("ann/shot.png", "red"), ("materials/cy.png", "green"), ("bo/shot.png", "blue")):
        Image.new("RGB", (40, 40), colour).save(folder / name)
        shots[name] = (folder / name).read_bytes()
    bench.cli("run")
    bench.cli("export", "packets", "--judge", "agent")
    bench.cli("export", "sheet")
    shutil.copy(bench.workspace.html_report, bench.workspace.reports_dir / "june.html")
    shutil.copy(folder / "ann/shot.png", bench.root / "copy.png")

    def showing(name):
        forms = (shots[name].decode(errors="replace"), base64.b64encode(shots[name]).decode())
        return [path for form in forms for path in holding(bench, form)]

    assert {"exports", "reports", "warehouse"} < {it.split("/")[0] for it in showing("ann/shot.png")}
    assert erase(bench, "tiny", "ann,cy").files_still_holding() == [bench.workspace.root / "copy.png"]
    assert (showing("ann/shot.png"), showing("materials/cy.png")) == (["copy.png"], [])
    assert [it.parent.name for it in folder.rglob("main.py")] == ["bo"]
    assert bench.plan()["tutor_calls"] == bench.plan()["judge_calls"] == 0


def test_a_file_of_the_users_that_holds_the_text_is_named(answered):
    (answered.root / "notes.txt").write_text(f"i am {SECRET}\nand my first try")
    assert erase(answered, "tiny", "EX1").files_still_holding() == [answered.workspace.root / "notes.txt"]


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.json", "t.xlsx"])
def test_a_tables_other_rows_keep_their_ids_and_words(bench, server, name):
    rows = [["first\nrow", "2"], [f'{SECRET} says;\n"hi"', "3"], ["café", "4"]]
    columns = {"student_message": "Ask", "answer": "Gold"}
    bench.add_tiny_suite(questions=0, dataset={"files": [{"path": name}], "columns": columns})
    bench.configure(server)
    path, items = bench.data / "suites/tiny" / name, [{"Ask": ask, "Gold": gold} for ask, gold in rows]
    if name == "t.xlsx":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Ask", "Gold"])
            for at, (text, gold) in enumerate(rows, start=1):
                sheet.write(at, 0, text)
                sheet.write_formula(at, 1, "=ROW()", value=int(gold))
    elif name == "t.csv":
        quoted = "".join('"{}";{}\r\n'.format(text.replace('"', '""'), gold) for text, gold in rows)
        path.write_bytes(f"Ask;Gold\r\n{quoted}".encode("utf-16"))
    else:
        path.write_text(json.dumps(items) if name == "t.json" else "\n".join(map(json.dumps, items)))
    first, _, last = load_suite(bench.workspace, "tiny").cases
    erase(bench, "tiny", "row2")
    assert load_suite(bench.workspace, "tiny").cases == [first, last]
    assert holding(bench) == []


def test_a_quotation_is_found_through_escapes_unless_another_case_has_it():
    phrases = Phrases(["my café's\nloop <never> ends at all", "still stuck"], unless_in=["I am still stuck"])
    assert phrases.are_in(json.dumps(json.dumps("You said: café's\nloop &lt;never&gt; ends")))
    assert not phrases.are_in("still stuck")


def test_a_workspace_of_the_release_loses_only_those_cases(bench, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    server.models = {"gemma:1b": "sha256:2222222222222222", "gemma:4b": "sha256:3333333333333333"}
    restore(FULL, bench, server)
    texts = [
        "Do plants eat soil",
        "Their mass comes from air",
        "40 rows, 30 each",
        "Is a third more than a half",
    ]
    assert all("warehouse/ledger.sqlite" in holding(bench, text) for text in texts)
    assert "Nothing was changed" in bench.cli("erase", "--suite", "chat", "--questions", "EX1")
    for suite, case in (("chat", "EX1"), ("table", "bricks"), ("case_file", "thirds"), ("blocks", "EX1")):
        erase(bench, suite, case)
    bench.cli("run")
    assert server.calls == []
    assert [holding(bench, text) for text in texts] == [[]] * len(texts)
    released = (FULL / "results/spending.jsonl").read_text().splitlines()
    assert bench.values(RESULT_QUERIES["spending"]) == [tuple(json.loads(line)) for line in released]


def test_format_1_calls_are_traced_through_snapshots_of_earlier_wordings(bench, server):
    restore(FULL, bench, server)
    with planned(bench.workspace, "blocks", "EX1,EX2", is_for_real=False) as preview:
        expected = [step.description for step in preview.steps if "ledger" in step.description]
    for name in ("EX1", "EX2"):
        path = bench.data / f"suites/blocks/questions/{name}/question.yaml"
        path.write_text(path.read_text().replace("student_message: ", "student_message: Hi. "))
    bench.write("suites/blocks/prompts/default.txt", "Another prompt.")
    with planned(bench.workspace, "blocks", "EX1,EX2", is_for_real=False) as preview:
        assert [step.description for step in preview.steps if "ledger" in step.description] == expected


def test_a_postgres_ledger_is_erased_with_the_file_it_was_copied_from(answered, monkeypatch):
    answered.cli("run")
    with postgres_server() as postgres:
        monkeypatch.setenv(LEDGER_URL_ENV, postgres.new_database())
        answered.cli("ledger", "copy")
        answered.cli("erase", "--suite", "tiny", "--questions", "EX1", "--yes")
        with open_ledger(answered.workspace) as ledger:
            tables = ("calls", "failed_tries", "request_pieces", "evaluations", "snapshots")
            assert SECRET not in str([ledger.database.query(f"SELECT * FROM {name}") for name in tables])
            assert ledger.calls.count() == 4
        assert answered.plan()["tutor_calls"] == 0
    assert holding(answered) == []
