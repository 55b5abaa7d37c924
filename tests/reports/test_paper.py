"""`export leaderboard` and `export charts`."""

import re
from xml.etree import ElementTree

import duckdb
import pytest
from markdown_it import MarkdownIt

from tutorbench_pipeline.reports.paper.markup import latex_text

SVG = "{http://www.w3.org/2000/svg}"
TITLE = r"<b>R&D</b> | 50% of $5 #1 *a* _b_ `c` [d](e) \input{f} ~^"


@pytest.fixture
def retitled(copy):
    with duckdb.connect(copy.workspace.duckdb_file) as connection:
        connection.execute("UPDATE suites SET title = $1, credit = $1", [TITLE.replace(" #", "\n#")])
    return copy


def exported(bench, form, suite="tiny", judge="j"):
    bench.cli("export", "leaderboard", "--suite", suite, "--judge", judge)
    return (bench.root / "exports" / f"leaderboard.{form}").read_text(encoding="utf-8")


def figure(bench, tutor, table="leaderboard"):
    where = f"suite = 'tiny' AND judge = 'j' AND tutor = '{tutor}'"
    [values] = bench.values(f"SELECT percent, ci_low, ci_high FROM {table} WHERE {where}")
    return "{:.1f} [{:.1f}, {:.1f}]".format(*values)


def test_both_tables_hold_the_warehouses_figures_and_what_is_missing(copy):
    cells = ["odd", "–", figure(copy, "odd"), figure(copy, "odd", "corrected_leaderboard"), "10 of 12", "2"]
    assert f"| {' | '.join(cells)} |" in exported(copy, "md")
    assert " & ".join(cells) + r" \\" in exported(copy, "tex")


def test_a_tutor_with_nothing_scored_has_no_number(copy):
    assert "| good | – | – | 0 | 0 of 3 |" in exported(copy, "md", "talk", "rules")


def test_markdown_shows_users_text_as_it_was_typed(retitled):
    tokens = MarkdownIt("js-default", {"html": True}).parse(exported(retitled, "md"))
    parts = [child for token in tokens for child in token.children or ()]
    assert {part.type for part in parts} == {"text"}
    assert sum(TITLE in part.content for part in parts) == 2


def test_latex_gets_no_command_from_users_text(retitled):
    escaped = (
        r"\textless{}b\textgreater{}R\&D\textless{}/b\textgreater{} \textbar{} 50\% of \$5 \#1 *a* \_b\_ "
        r"\textasciigrave{}c\textasciigrave{} [d](e) \textbackslash{}input\{f\} "
        r"\textasciitilde{}\textasciicircum{}"
    )
    assert exported(retitled, "tex").count(escaped) == 2


def test_latex_keeps_two_hyphens_apart():
    assert latex_text("--limit") == "-{}-limit"


def test_a_chart_draws_each_score_to_scale_under_its_title(retitled):
    retitled.cli("export", "charts", "--suite", "tiny", "--judge", "j")
    chart = ElementTree.parse(retitled.root / "exports" / "charts" / "tiny-j.svg").getroot()
    assert chart.find(f"{SVG}title").text.startswith(TITLE)
    texts = {it.text: float(it.get("x")) for it in chart.iter(f"{SVG}text")}
    assert {figure(retitled, "good"), "10 of 12, 2 absent"} <= texts.keys()
    scale = (texts["100"] - texts["0"]) / 100
    low, high = re.findall(r"[MH]([\d.]+)", chart.find(f"{SVG}path").get("d"))
    drawn = [float(chart.findall(f"{SVG}rect")[1].get("width")) + texts["0"], float(low), float(high)]
    stored = map(float, re.findall(r"[\d.]+", figure(retitled, "good")))
    assert [(x - texts["0"]) / scale for x in drawn] == pytest.approx(list(stored), abs=0.1)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["leaderboard", "--suite", "tinny"], 'Did you mean "tiny"'),
        (["charts", "--judge", "flakey"], 'Did you mean "flaky"'),
        (["leaderboard", "--out", "a.docx"], "must end in .md or .tex"),
        (["charts", "--suite", "talk"], "there is no chart"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(copy, arguments, said):
    assert said in copy.cli("export", *arguments, expect=2)
    assert not (copy.root / "exports").exists()


def test_a_tutor_with_no_price_is_not_said_to_lack_results(copy):
    copy.cli("export", "charts", "--suite", "tiny", "--judge", "j")
    [path] = (copy.root / "exports" / "charts").glob("*dollars*")
    words = " ".join(it.text for it in ElementTree.parse(path).iter(f"{SVG}text"))
    assert 'Not drawn, since "US dollars per 100 replies" is unknown: odd.' in words
