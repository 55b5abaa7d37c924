from textwrap import dedent

import pytest

from tutorbench_pipeline.contrib.vex import block_reference, block_table, parse_program
from tutorbench_pipeline.hashing import text_hash


def block(kind, *children, attributes=""):
    return f'<block type="{kind}" {attributes}>{"".join(children)}</block>'


def part(tag, name, *content):
    return f'<{tag} name="{name}">{"".join(content)}</{tag}>'


def shadow(number):
    return f'<shadow type="math_number">{part("field", "NUM", number)}</shadow>'


def then(following):
    return f"<next>{following}</next>"


def started(first, attributes=""):
    return block("pg_events_when_started", then(first), attributes=attributes)


def assert_lists(expected, *top_level):
    assert parse_program(f"<xml>{''.join(top_level)}</xml>").listing == dedent(expected).strip()


STOP = block("pg_drivetrain_stop_driving")
FOUND = block("pg_sensing_distance_found")


def test_bodies_are_indented_and_empty_slots_are_shown():
    choice = block("pg_control_if_then_else", part("statement", "SUBSTACK2", STOP), then(STOP))
    assert_lists(
        """
        when started
          forever
            if <empty> then
              (empty)
            else
              stop driving
            stop driving
        """,
        started(block("pg_control_forever", part("statement", "SUBSTACK", choice))),
    )


@pytest.mark.parametrize(
    ("stored", "ending"),
    [("TRUE", " and don't wait"), ("true", " and don't wait"), ("FALSE", ""), (None, "")],
)
def test_dont_wait_is_read_in_every_versions_spelling(stored, ending):
    flag = part("field", "anddontwait_mutator", stored) if stored else ""
    drive = block(
        "pg_drivetrain_drive_for",
        part("field", "DIRECTION", "rev"),
        flag,
        part("value", "AMOUNT", shadow("0")),
    )
    assert_lists(f"when started\n  drive reverse for 0 mm{ending}", started(drive))


def test_a_block_hides_the_shadow_under_it():
    slot = part("value", "DURATION", shadow("7"), block("pg_sensing_timer_value"))
    assert_lists("when started\n  wait (timer in seconds) seconds", started(block("pg_control_wait", slot)))


def test_loose_and_disabled_blocks_are_marked():
    body = part("statement", "SUBSTACK", STOP)
    assert_lists(
        """
        when started
          [disabled] while <empty>
            stop driving
          stop driving

        [disabled stack: it never runs]
        [disabled] when started
          stop driving

        [loose: not under a hat block, so it never runs]
          FrontDistance found an object?
        """,
        started(block("pg_control_while", body, then(STOP), attributes='disabled="true"')),
        started(STOP, 'disabled-reasons="MANUALLY_DISABLED"'),
        FOUND,
    )


def test_an_unknown_block_shows_its_fields_inputs_and_bodies():
    slots = part("field", "ARM", "left"), part("value", "BY", shadow("3")), part("statement", "DO", STOP)
    assert_lists(
        """
        [this stack runs only if its unknown first block is a hat]
          [unknown block] arm_lift ARM=left BY=3
          DO:
            stop driving
          stop driving
        """,
        block("arm_lift", *slots, then(STOP)),
    )


def test_a_known_block_shows_slots_and_values_that_the_table_lacks():
    fields = part("field", "DIRECTION", "sideways"), part("field", "GEAR", "2")
    assert_lists("when started\n  drive sideways GEAR=2", started(block("pg_drivetrain_drive", *fields)))


def test_else_if_branches_keep_their_order_even_when_empty():
    branches = block(
        "pg_control_if_elseif_else",
        '<mutation branches="3"/>',
        part("value", "CONDITION3", FOUND),
        part("statement", "SUBSTACK_ELSE", STOP),
        part("statement", "SUBSTACK3", STOP),
    )
    assert_lists(
        """
        when started
          if <empty> then
            (empty)
          else if <empty> then
            (empty)
          else if <FrontDistance found an object?> then
            stop driving
          else
            stop driving
        """,
        started(branches),
    )


def test_my_blocks_show_their_parameters_and_arguments():
    mutation = (
        """<mutation proccode="square %n if %b" argumentids='["a","b"]' argumentnames='["side","ok"]'/>"""
    )
    prototype = part("statement", "custom_block", f'<shadow type="procedures_prototype">{mutation}</shadow>')
    assert_lists(
        """
        when started
          run My Block square 200 if <FrontDistance found an object?>

        define square (side) if <ok>
          stop driving
        """,
        started(
            block("procedures_call", mutation, part("value", "b", FOUND), part("value", "a", shadow("200")))
        ),
        block("procedures_definition", prototype, then(STOP)),
    )


def test_notes_and_typed_python_keep_their_lines():
    python = part("field", "MULTILINE_INPUT", "if x:\n    go()")
    assert_lists(
        """
        note: one
          | two

        when started
          note: why?
          Python: if x:
            |     go()
        """,
        started(block("pg_mixed_multiline_command", "<comment>why?</comment>", python)),
        "<comment>one\ntwo</comment>",
    )


def test_a_list_shows_all_its_items():
    items = [part("value", f"VALUE{index}", shadow(str(index + 5))) for index in range(3)]
    setter = block("pg_variables_set_array_to", part("field", "LIST", "größen"), *items)
    assert_lists("when started\n  set größen to [5, 6, 7]", started(setter))


def test_a_workspace_without_blocks_says_so():
    assert_lists("(no blocks)", "<variables/>")


def test_every_row_of_the_table_is_consistent_and_can_be_listed():
    table = block_table()
    for name, spec in table.blocks.items():
        assert spec.category in table.categories, name
        assert set(spec.parts[1::2]) - {spec.series} == {*spec.fields, *spec.inputs}, name
        assert all(field.options for field in spec.fields.values() if field.kind in ("dropdown", "toggle")), (
            name
        )
        shadows = [table.blocks[slot.shadow] for slot in spec.inputs.values() if slot.shadow]
        assert all(literal.category == "literals" for literal in shadows), name
        assert "unknown" not in parse_program(f"<xml>{block(name)}</xml>").listing, name


def test_the_block_reference_keeps_the_text_that_paid_keys_hold():
    assert text_hash(block_reference()) == "fc333609eb504e6ec1db33565c50804711c3f7cb34ddd0b017646c0e0aa97b6b"
