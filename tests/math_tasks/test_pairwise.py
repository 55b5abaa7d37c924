import json

import pytest

from tests.math_tasks.samples import BRICKS, add_sample_suites, hide_reward_extra

BOARD = "SELECT tutor, metric, percent, n_judge_failed FROM leaderboard WHERE judge = '{}' ORDER BY tutor"


@pytest.fixture(autouse=True)
def suite(bench, monkeypatch):
    hide_reward_extra(monkeypatch)
    add_sample_suites(bench, "math_scaffolding")


def judges(*names):
    return [{"name": name, "model": f"lab/{name}", "pairwise": True, "max_asks": 1} for name in names]


def respond(call):
    if not call.is_judge:
        return "TUTOR What is in one row?"
    first, _, second = call.text.partition("# Reply A")[2].partition("# Reply B")
    fair = "A" if "TUTOR" in first or "Good try" in second else "B"
    return json.dumps({"explanation": "It asks.", "better": fair if call.model == "fair" else "A"})


@pytest.mark.slow
def test_both_orders_are_asked_so_following_the_order_earns_a_half(bench, server):
    server.respond = respond
    bench.configure(server, judges=judges("fair", "first"))
    plan = bench.plan()
    bench.cli("run")
    # Two judges, two orders, two cases, and the tutor and the floor.
    assert (plan["tutor_calls"], plan["judge_calls"]) == (2, 16) == (len(server.tutor_calls), 16)
    assert len(server.judge_calls) == 16
    assert bench.values(BOARD.format("fair")) == [
        ("a", "pairwise_win_rate", 100, 0),
        ("floor/stock_question", "pairwise_win_rate", 0, 0),
    ]
    assert [row[2] for row in bench.values(BOARD.format("first"))] == [50, 50]
    assert bench.values(BOARD.format("rules"))[0] == ("a", "win_rate", None, 0)
    assert sum(BRICKS in call.text and "SECRET" in call.text for call in server.judge_calls) == 8


@pytest.mark.slow
def test_one_unreadable_verdict_is_no_loss_and_only_it_is_asked_again(bench, server):
    def falter(call):
        return '{"better": "both"}' if "TUTOR" in call.text.partition("# Reply B")[2] else respond(call)

    server.respond = falter
    bench.configure(server, judges=judges("fair"))
    bench.cli("run", expect=1)
    assert bench.values(BOARD.format("fair"))[0] == ("a", "pairwise_win_rate", None, 2)
    server.respond = respond
    server.reset()
    bench.cli("run")
    assert len(server.calls) == 2
    assert bench.values(BOARD.format("fair"))[0] == ("a", "pairwise_win_rate", 100, 0)
