-- One row per suite that has results.
CREATE TABLE suites (
    suite VARCHAR, -- The suite's folder name.
    title VARCHAR, -- Its title, or its name if it has none.
    description VARCHAR, -- What it measures.
    credit VARCHAR, -- Who wrote its cases, and what they build on.
    skill VARCHAR, -- Suites that share a skill are averaged in skill_summary.
    rubric_version VARCHAR, -- The current rubric's label.
    rubric_hash VARCHAR, -- A hash of the current rubric's content.
    total_method VARCHAR, -- How a response's scores are totalled: points, mean, categories or top_label.
    pass_percent DOUBLE, -- The total at which a response passes, if the suite has one.
    n_cases INTEGER, -- Cases in the suite, without excluded ones.
    student VARCHAR, -- The model that plays the student, if any case needs one.
    reference_points VARCHAR, -- Published figures to read the results against.
    content_hash VARCHAR -- Changes when the suite's cases, participants, responses or scores do.
);

-- One row per question or data row that is run.
CREATE TABLE cases (
    suite VARCHAR, -- The suite.
    case_id VARCHAR, -- The case's id within its suite.
    position INTEGER, -- Its place in the suite, from 1.
    type VARCHAR, -- The question type, which decides the criteria that apply.
    category VARCHAR, -- The bug or topic.
    unit VARCHAR, -- Cases with the same unit count as one in intervals; by default the case's id.
    turns INTEGER, -- Tutor replies in the dialogue.
    student_message VARCHAR, -- The student's first message.
    history JSON, -- The conversation before it, as a list of {role, text}; null if there is none.
    listing VARCHAR, -- The student's programs as readable, indented text.
    materials VARCHAR, -- Course materials that the tutor was given.
    evaluator_notes VARCHAR, -- Notes that only judges and people see.
    own_criteria JSON, -- Criteria that this case adds or rewords, as a list of {id, description, add, anchors}.
    reference_reply VARCHAR, -- A good reply, if the case has one.
    task VARCHAR, -- The assignment, the problem and the variables that reached the tutor.
    code JSON, -- The same programs as listing, as a list of {name, text}; null unless one is source code.
    tags JSON, -- Its tags, as {tag: value}; null if it has none. tags->>'topic' reads one.
    images JSON, -- Its images, as a list of {name, hash}; null if it has none.
    drawings JSON -- What plug-ins draw of it, such as the robot's path, as a list of {title, svg}; null if nothing.
);

-- One row per image of each suite, however many cases show it.
CREATE TABLE images (
    suite VARCHAR, -- The suite.
    hash VARCHAR, -- The SHA-256 of its file. Joins to cases.images.
    width INTEGER, -- The file's width in pixels.
    height INTEGER, -- The file's height in pixels.
    data_url VARCHAR -- A PNG or JPEG of at most 1,400 pixels a side, for reports.
);

-- Each label that a wording of a suite's rubric has been run under.
CREATE TABLE rubric_versions (
    suite VARCHAR, -- The suite.
    rubric_version VARCHAR, -- The label.
    rubric_hash VARCHAR, -- The wording: its criteria and judge_prompt. Joins to score_history.
    position INTEGER, -- The order of first use, from 1.
    is_current BOOLEAN -- True for the present label and wording.
);

-- One row per criterion of each suite, in its shared wording, or else that of the first case that has it.
CREATE TABLE criteria (
    suite VARCHAR, -- The suite.
    criterion VARCHAR, -- The criterion's id.
    position INTEGER, -- Its place in the rubric, from 1.
    description VARCHAR, -- What it asks.
    anchors JSON, -- What each score means, by score.
    max_points DOUBLE, -- Its top score.
    scored_by VARCHAR, -- judge, rule, reward, pairwise or student.
    cap VARCHAR, -- The rule that limits a judge's points, if any.
    is_gate BOOLEAN, -- A gate passes or fails, and is never averaged into a score.
    weight DOUBLE, -- Its weight in the total; 0 if it is only reported.
    category VARCHAR, -- Its category, where totals go by category.
    is_shared BOOLEAN, -- True if it stands in rubric.yaml, false if only some cases bring it.
    min_points DOUBLE, -- Its lowest score, which is worth 0%.
    is_essential BOOLEAN, -- True if a sound reply needs full points on it.
    n_wordings INTEGER -- Above 1 if cases word it differently. cases.own_criteria then has each case's wording.
);

-- One row per tutor: a named model, prompt and parameters.
CREATE TABLE tutors (
    tutor VARCHAR, -- The tutor's name.
    kind VARCHAR, -- model, control, floor (a trivial answer) or recorded.
    provider VARCHAR, -- The provider's name in models.yaml.
    model VARCHAR, -- The provider's own model id.
    prompt VARCHAR, -- The name of its system prompt.
    params JSON, -- The sampling settings that it was sent in all its suites. leaderboard.params has each suite's.
    revision VARCHAR, -- Its build, or the digest of an Ollama tag whose weights changed.
    source JSON, -- For a recording, where its replies came from.
    note VARCHAR -- What a reader should know about this tutor.
);

-- One row per name that scores are filed under.
CREATE TABLE judges (
    judge VARCHAR, -- The judge's name.
    kind VARCHAR, -- model, pairwise, external (through packets), panel, human, hybrid (corrected) or rules.
    provider VARCHAR, -- For a model, its provider.
    model VARCHAR, -- For a model, the provider's own id.
    params JSON, -- For a model, the sampling settings that were set.
    revision VARCHAR, -- For a model, its build.
    corrects VARCHAR, -- For a hybrid, the judge that was corrected.
    note VARCHAR, -- What a reader should know about this judge.
    members JSON, -- For a panel, its judges' names.
    tuning JSON -- Its own prompt, guidance, preset and examples, as in the first suite that it judges. Null if it has none.
);

-- What each tutor and judge of a suite is told, apart from the case itself.
CREATE TABLE prompts (
    suite VARCHAR, -- The suite.
    role VARCHAR, -- tutor or judge.
    name VARCHAR, -- The tutor's or the judge's name.
    part VARCHAR, -- system, or user for the suite's user_template.
    case_id VARCHAR, -- For a judge, the case whose instructions these are. They vary with a case's criteria and assignment.
    text VARCHAR -- A tutor's template as it was written, or a judge's instructions as they are sent.
);

-- Caveats that every report shows.
CREATE TABLE notices (
    suite VARCHAR, -- The suite that it concerns.
    judge VARCHAR, -- The judge that it concerns, if one.
    kind VARCHAR, -- note, pending, lapsed, corrected, uncorrected, unparsed, unavailable, controls (misranked), own_model, probes or outcome.
    message VARCHAR -- The caveat, in a sentence or two.
);

-- What the ledger has paid for, superseded calls included.
CREATE TABLE spending (
    day DATE, -- The day, in UTC.
    provider VARCHAR, -- The provider.
    model VARCHAR, -- The provider's own model id.
    role VARCHAR, -- tutor, student, judge or reward.
    n_replies BIGINT, -- Calls that were answered.
    n_errors BIGINT, -- Calls that failed after their retries.
    input_tokens BIGINT, -- Tokens sent, as the provider reported them.
    output_tokens BIGINT, -- Tokens received, thinking included.
    cost_usd DOUBLE, -- The cost of the replies and failed tries whose price is known.
    n_unpriced BIGINT, -- Replies whose price is unknown.
    n_failed_tries BIGINT, -- Requests that reached the server and gave no reply, retries included.
    failed_cost_usd DOUBLE, -- The part of cost_usd that those cost, or may have.
    estimated_cost_usd DOUBLE -- The part of cost_usd that is an estimate, for want of believable usage.
);

-- One row about this file.
CREATE TABLE publication (
    published_at TIMESTAMP, -- When it was built, in UTC.
    tutorbench_version VARCHAR, -- The release that built it.
    fingerprint VARCHAR -- A hash of everything that it was built from.
);
