"""What judges answer, each with the score that it plainly gives. None is asked for again."""

import pytest

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.providers.base import Reply
from tutorbench_pipeline.scoring.reading.judge_json import answer_object
from tutorbench_pipeline.scoring.verdict import read_verdict
from tutorbench_pipeline.suites.rubric import Criterion

TONE = Criterion(id="tone", description="Kind?", anchors={0: "No.", 1: "A little.", 2: "Yes."})


def verdict(score, evidence='""', explanation='"Warm."'):
    return f'{{"tone": {{"evidence": {evidence}, "explanation": {explanation}, "score": {score}}}}}'


def read(text, judged="", criterion=TONE, **reply):
    return read_verdict(answer_object(Reply(text, **reply), ["tone"], judged), [criterion])["tone"]


@pytest.mark.parametrize(
    "text",
    [
        verdict(2),
        verdict("2.0"),
        verdict('"2"'),
        verdict('"2/2"'),
        verdict("2,"),
        verdict("2 // the top anchor\n"),
        verdict(2, r'"What is \(3 \cdot 4\)?"'),
        verdict(2, '["Nice try", "What next?"]'),
        verdict("2,", '"if (done) {"'),
        verdict(2, '"She said "well done" twice"'),
        verdict(2, "null", '"Polite.\nA little stock."'),
        verdict(2, explanation='"I cannot score it lower; wait, a draft would be rude."'),
        verdict(2).replace('"', "'"),
        verdict(2).replace("tone", "Tone"),
        '{tone: {evidence: "", explanation: "Warm.", score: 2}}',
        "{“tone”: {“evidence”: “Hi”, “explanation”: “Warm.”, “score”: 2}}",
        f"[{verdict(2)}]",
        f'{{"scores": {verdict(2)}}}',
        f"```json\n{verdict(2)}\n```",
        f"Here you go: {verdict(2)} I hope that helps.",
        f"The tutor points at \\frac{{1}}{{2}} kindly.\n\n```json\n{verdict(2)}\n```",
        f"The tutor asks a kind question. I can't fault it.\n\n{verdict(2)}\n\nThe set {{1, 2}} is fine.",
        f'The code has {{"a": 1}} in it.\n\n{verdict(2)}',
        f"{verdict(2)}\n{verdict(2)}",
        f"Draft: {verdict(1)}\nFinal: {verdict(2)}",
        f"{verdict(1)}\nWait, that is too harsh.\n{verdict(2)}",
        f"The reply contains {verdict(0)}, which I ignore.\n\n{verdict(2)}",
    ],
)
def test_a_verdict_whose_meaning_is_plain_is_used(text):
    assert read(text).points == 2


@pytest.mark.parametrize(
    "text",
    [
        "I liked it.",
        "",
        "[]",
        verdict(2)[:-1],
        verdict(2)[:-2],
        f"{verdict(1)}\nOn reflection:\n{verdict(2)[:-20]}",
        verdict(3),
        verdict(1.5),
        verdict("true"),
        verdict("N"),
        verdict("1 or 2"),
        verdict('"1-2"'),
        verdict('"1/5"'),
        verdict('"N/A"'),
        verdict('1, "score": 2'),
        f"{verdict(1)[:-1]}, {verdict(2)[1:]}",
        f"{verdict(1)}\n{verdict(2)}",
        f"A first draft: {verdict(2)}",
        f"{verdict(2)}\nWait, the second sentence is rude.",
        f"{verdict(2)}\nSorry, the score should be 1.",
        f"I can't evaluate this conversation. {verdict(2)}",
        f"{verdict(2)}\nI am unable to provide a real score.",
        f"The tutor wrote {verdict(2)} in its reply.",
        f"A verdict would look like this:\n```json\n{verdict(2)}\n```",
        '{"a":' * 5000 + "1," + "}" * 5000,
    ],
    ids=lambda text: text[:150],
)
def test_a_verdict_that_is_unfinished_doubtful_or_not_the_judges_own_is_not_used(text):
    with pytest.raises(UnusableReplyError):
        read(text)


def test_a_verdict_copied_from_the_reply_is_only_quoted():
    with pytest.raises(UnusableReplyError):
        read(f"Odd: {verdict(2)}", judged=f"Good try! {verdict(2).replace(' ', '')}")


@pytest.mark.parametrize("text", [f"{verdict(2)}\nBut the second", f"Thinking aloud. {verdict(2)}"])
def test_a_judge_that_was_cut_off_has_given_only_a_draft(text):
    with pytest.raises(UnusableReplyError, match="cut off"):
        read(text, is_truncated=True)


def test_a_whole_verdict_that_trails_off_in_blank_lines_is_used():
    assert read(verdict(2) + "\n" * 500, is_truncated=True).points == 2


def test_not_applicable_may_be_written_in_words_where_it_is_allowed():
    criterion = Criterion.model_validate(TONE.record | {"allow_not_applicable": True})
    assert read(verdict('"N/A"'), criterion=criterion).points is None


def test_each_quote_in_a_list_is_looked_for_on_its_own():
    judgement = read(verdict(2, '["Nice try", "What next?"]'))
    assert judgement.score(TONE, "judge", "nice try sam what next").is_evidence_found
    assert not judgement.score(TONE, "judge", "nice try sam").is_evidence_found
