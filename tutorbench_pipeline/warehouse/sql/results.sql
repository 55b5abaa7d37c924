-- One row per tutor, trial and case that has been asked.
CREATE TABLE responses (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    trial INTEGER, -- The trial, from 1.
    case_id VARCHAR, -- The case.
    status VARCHAR, -- ok, empty (nothing but thinking or white space), blocked (by the provider) or error.
    text VARCHAR, -- The last tutor turn; null unless the status is ok.
    transcript JSON, -- The turns after the student's first message, as {role, text, call}; null for a lone reply.
    thinking VARCHAR, -- What the model thought before its last turn. It is never scored.
    detail VARCHAR, -- Why there is no reply.
    failed_role VARCHAR, -- Whose call failed: tutor, or student for the simulated one.
    is_truncated BOOLEAN, -- True if a turn was cut off at the token limit.
    latency_ms DOUBLE, -- The time that the tutor's calls took, without waits and failed tries.
    input_tokens BIGINT, -- Tokens sent to the tutor, over all turns.
    output_tokens BIGINT, -- Tokens from the tutor, thinking included.
    cost_usd DOUBLE, -- What the tutor's calls cost; null if the price is unknown.
    server_version VARCHAR, -- The inference server's version, where it gives one.
    adjustments VARCHAR, -- How the request had to be changed for this model.
    reply_hash VARCHAR -- A hash of the question and the reply. Ratings are bound to it.
);

-- One row per response, criterion and judge.
CREATE TABLE scores (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    trial INTEGER, -- The trial, from 1.
    case_id VARCHAR, -- The case.
    judge VARCHAR, -- Whom the score is filed under; rules where nobody judges.
    rubric_version VARCHAR, -- The rubric's label.
    rubric_hash VARCHAR, -- Tells apart two wordings of the rubric under one label.
    criterion VARCHAR, -- The criterion's id.
    status VARCHAR, -- scored, not_applicable, no_reply, judge_failed or pending (nobody has scored it).
    points DOUBLE, -- Null unless the status is scored.
    max_points DOUBLE, -- The criterion's top score.
    source VARCHAR, -- What decided the points: judge, cap, rule, reward, pairwise, panel, student, external, human or correction.
    explanation VARCHAR, -- Why it got these points, or why it has none.
    evidence VARCHAR, -- The judge's quote from the reply, or the line that a rule read.
    is_evidence_found BOOLEAN, -- False if that quote is not in the reply.
    judge_points DOUBLE, -- What the judge gave, where a cap or a correction replaced it.
    is_gate BOOLEAN, -- True for a gate, which no total includes.
    is_gate_failed BOOLEAN, -- True for a gate that was scored below the points that pass it.
    expected_label VARCHAR, -- The gold answer, where a rule compares answers.
    predicted_label VARCHAR, -- The answer that the rule read from the reply.
    is_unparsed BOOLEAN, -- True if the rule could read no answer, or two, which counts as wrong.
    lapsed VARCHAR, -- Why an earlier rating or correction no longer counts.
    min_points DOUBLE -- The criterion's lowest score, which is worth 0%.
);

-- One row per response and judge, with totals computed from scores.
CREATE TABLE case_scores (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    trial INTEGER, -- The trial, from 1.
    case_id VARCHAR, -- The case.
    judge VARCHAR, -- The judge.
    status VARCHAR, -- scored, absent (no reply), judge_failed or pending.
    percent DOUBLE, -- The total from 0 to 100; null unless every applicable criterion is scored.
    gate VARCHAR, -- pass, fail, or null if there is no gate or no reply to hold to it.
    is_passed BOOLEAN, -- Whether it meets the suite's pass mark, if there is one.
    judge_cost_usd DOUBLE, -- What judging it cost; null if the price is unknown.
    evaluation_id VARCHAR -- Joins to score_history.
);

-- Current scores, and finished ones that a later rubric, reply or rating superseded.
CREATE TABLE score_history (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor's name at the time.
    trial INTEGER, -- The trial, from 1.
    case_id VARCHAR, -- The case.
    judge VARCHAR, -- The judge's name at the time.
    rubric_version VARCHAR, -- The rubric's label at the time.
    rubric_hash VARCHAR, -- Tells apart two wordings of the rubric under one label.
    criterion VARCHAR, -- The criterion's id.
    status VARCHAR, -- As in scores.
    points DOUBLE, -- Null unless the status is scored.
    max_points DOUBLE, -- The criterion's top score at the time.
    source VARCHAR, -- As in scores.
    explanation VARCHAR, -- Why it got these points.
    reply_hash VARCHAR, -- The question and reply that were scored.
    percent DOUBLE, -- The total of the response that this score belongs to, from 0 to 100, as it was then.
    evaluation_id VARCHAR, -- Shared by the scores that one judge gave one response together.
    scored_at TIMESTAMP, -- When they were first seen, in UTC; null if unfinished.
    is_current BOOLEAN, -- True if this row is also in scores.
    min_points DOUBLE -- The criterion's lowest score at the time.
);
