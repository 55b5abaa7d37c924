import codecs
import json
import re
from pathlib import Path

import pytest

from tutorbench_pipeline.contrib.vex import parse_program, read_program
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.limits import MAX_XML_DEPTH

REAL_PROJECTS = Path(__file__).parents[3] / "shared" / "data" / "vrblocks"
XML = """<xml xmlns="https://developers.google.com/blockly/xml">
<comment>café</comment>
<block type="pg_events_when_started"></block>
</xml>"""
UTF16_DECLARATION = '<?xml version="1.0" encoding="UTF-16"?>\n'


def problem_with(text):
    with pytest.raises(InputError) as raised:
        parse_program(text, Path("VEX.xml"))
    [problem] = raised.value.problems
    assert problem.path == Path("VEX.xml")
    return problem


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + XML.encode(),
        XML.replace("\n", "\r\n").encode(),
        ("\n" + XML.replace("\n", " \t\n") + "\n\n").encode(),
        (UTF16_DECLARATION + XML).encode("utf-16"),
        (UTF16_DECLARATION + XML).encode(),
        json.dumps({"mode": "Blocks", "workspace": XML}).encode(),
        codecs.BOM_UTF8 + json.dumps({"workspace": XML.replace("\n", "\r\n")}, indent=2).encode(),
    ],
    ids=["bom", "crlf", "blanks", "utf-16", "stale declaration", "vrblocks", "vrblocks resaved"],
)
def test_a_program_is_the_same_however_it_was_saved(tmp_path, data):
    path = tmp_path / "program.txt"
    path.write_bytes(data)
    program = read_program(path)
    assert program == parse_program(XML)
    assert program.xml == XML


def test_text_that_was_not_read_from_a_file_is_tidied_too():
    assert parse_program("\ufeff" + XML.replace("\n", "\r")).xml == XML


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\n\n<xml>\n<block type='a'>\n</xml>", 5, "mismatched tag"),
        (UTF16_DECLARATION + "<xml>\n<block type='a' & </xml>", 3, "not valid XML"),
        ('<!DOCTYPE xml [<!ENTITY a "b">]>\n<xml>&a;</xml>', 1, "Remove the <!DOCTYPE"),
        ("<xml>&a;</xml>", 1, "undefined entity"),
        ("<html><body/></html>", 1, "starts with <html>"),
        ("<xml>\n<recipe/></xml>", 2, "<recipe> does not belong"),
        ("<xml>\n<block/></xml>", 2, "has no type"),
        ("drive forward", 1, "not valid XML"),
        (" \n", None, "empty"),
        ('{"workspace": ', 1, "not valid JSON"),
        ('{"mode": "Text", "textContent": "main()"}', 1, "not a VEXcode Blocks project"),
        ("[]", 1, "not a VEXcode Blocks project"),
        ('{\n"workspace": "<xml>\\n\\n\\n<block"}', 2, 'in "workspace": this is not valid XML'),
        ('{"workspace": "<xml>\\ud800</xml>"}', 1, "broken character"),
    ],
)
def test_a_bad_program_is_refused_with_its_line(text, line, words):
    problem = problem_with(text)
    assert words in problem.message
    assert problem.line == line


@pytest.mark.parametrize(
    ("block", "slot", "words"),
    [
        ("pg_drivetrain_stop_driving", "next", "stop driving"),
        ("pg_control_forever", 'statement name="SUBSTACK"', "forever"),
        ("pg_operator_not", 'value name="OPERAND"', "not <"),
    ],
)
def test_nesting_is_listed_up_to_the_limit_and_refused_past_it(block, slot, words):
    def nested(count):
        return (
            f"<xml>{f'<block type={block!r}><{slot}>' * count}{f'</{slot.split()[0]}></block>' * count}</xml>"
        )

    most = (MAX_XML_DEPTH - 1) // 2
    assert parse_program(nested(most)).listing.count(words) == most
    assert "elements deep" in problem_with(nested(most + 1)).message


@pytest.mark.skipif(not REAL_PROJECTS.is_dir(), reason="the real saved projects are not beside the checkout")
def test_real_projects_of_every_version_list_with_all_their_blocks_known():
    paths = sorted(REAL_PROJECTS.glob("*.vrblocks"))
    assert paths
    for path in paths:
        program = read_program(path)
        assert program == parse_program(json.loads(path.read_text(encoding="utf-8"))["workspace"])
        assert "unknown" not in program.listing
        assert not re.search(r" [A-Z_0-9]+=", program.listing), "a slot is missing from blocks.yaml"
        drives = re.findall(r"^ *drive \w+ for ", program.listing, re.MULTILINE)
        assert len(drives) == program.xml.count('"pg_drivetrain_drive_for"')
