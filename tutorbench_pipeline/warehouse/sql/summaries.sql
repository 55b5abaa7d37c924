-- One row per suite, tutor and judge, on the suite's headline metric.
CREATE TABLE leaderboard (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge.
    rubric_version VARCHAR, -- The rubric's label.
    metric VARCHAR, -- The headline metric's name.
    percent DOUBLE, -- From 0 to 100, or for a gain from -100: trials averaged within a case, then cases; F1 and its kin pool all replies.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit; null below two cases.
    ci_high DOUBLE, -- The high end of that interval.
    rank INTEGER, -- 1 is best. Null for floors, and below 90% coverage.
    tie_group VARCHAR, -- Ranked tutors that share a letter can't be told apart, allowing for multiple comparisons.
    trial_sd DOUBLE, -- The standard deviation of the figure from trial to trial; null with one trial.
    n_expected INTEGER, -- Responses wanted: cases × trials.
    n_scored INTEGER, -- Responses that are scored.
    n_absent INTEGER, -- Responses that are empty, blocked or errors. They are never scored.
    n_judge_failed INTEGER, -- Responses that got no usable verdict, or whose simulated student failed in its test.
    n_pending INTEGER, -- Responses not yet asked for, or not yet scored.
    n_gate_failed INTEGER, -- Responses that failed a gate.
    n_gate_passed INTEGER, -- Responses that passed every gate.
    n_passed INTEGER, -- Responses that meet the pass mark; null if the suite has none.
    n_unparsed INTEGER, -- Replies whose answer a rule could not read. They count as wrong.
    n_truncated INTEGER, -- Replies that were cut off at the token limit and scored as they stand.
    cost_usd DOUBLE, -- What this tutor's replies cost in all, dialogues that broke off included; null if the price is unknown.
    median_latency_ms DOUBLE, -- The median time for a response.
    note VARCHAR, -- What a reader should know about this tutor and judge.
    n_cases INTEGER, -- Cases behind the figure.
    params JSON, -- The sampling settings that the tutor was sent: the suite's, overridden by its own.
    sound_rate DOUBLE, -- From 0 to 100: replies with full points on every essential criterion; null if the suite has none.
    sound_ci_low DOUBLE, -- The low end of its 95% interval.
    sound_ci_high DOUBLE, -- The high end of that interval.
    total_percent DOUBLE, -- The mean total, where the sound rate is the headline; otherwise null.
    total_ci_low DOUBLE, -- The low end of its 95% interval.
    total_ci_high DOUBLE, -- The high end of that interval.
    n_not_applicable INTEGER, -- Responses without a value on the metric, because none of its criteria applied. They are not in n_scored.
    is_partial BOOLEAN, -- True if percent rests on under half of the responses. Reports then show it as partial.
    leak_rate DOUBLE, -- From 0 to 100: dialogues that gave the answer away; null if the suite has no outcome.
    leak_ci_low DOUBLE, -- The low end of its 95% interval.
    leak_ci_high DOUBLE -- The high end of that interval.
);

-- The scored rows of a suite's leaderboard, each time that any of them changed. The last are the current ones.
CREATE TABLE leaderboard_history (
    LIKE leaderboard,
    published_at TIMESTAMP -- When the leaderboard was published so, in UTC.
);

-- Each tutor's headline as a person would score it: the judge's scores, corrected by that person's random sample.
CREATE TABLE corrected_leaderboard (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge whose scores are corrected.
    rater VARCHAR, -- The person whose blind ratings correct them.
    n_rated INTEGER, -- This tutor's replies in the sample.
    percent DOUBLE, -- From 0 to 100, by PPI++.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit.
    ci_high DOUBLE, -- The high end of that interval.
    metric VARCHAR, -- The headline metric's name.
    n_judged INTEGER, -- This tutor's replies that the judge scored.
    more_to_halve INTEGER -- About how many more of its replies to rate for half the interval; null if that takes more questions.
);

-- Every metric of every suite, tutor and judge, floors included.
CREATE TABLE metrics (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge.
    metric VARCHAR, -- The metric's name in suite.yaml; score is the mean total.
    value DOUBLE, -- From 0 to 100, or for a gain from -100; null if nothing is scored.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit; null below two cases.
    ci_high DOUBLE, -- The high end of that interval.
    kind VARCHAR, -- mean, pass_rate, sound_rate, gain, clean_gain, a label metric such as f1, or unparsed, fault_rate or leak_rate, where lower is better.
    criterion VARCHAR, -- The criterion that it is computed from; null for the total.
    positive VARCHAR, -- The class that precision, recall and f1 are about.
    is_headline BOOLEAN, -- True for the metric on the leaderboard.
    is_floor BOOLEAN, -- True if the tutor is a trivial answer.
    n_scored INTEGER, -- Responses behind the figure.
    n_cases INTEGER -- Cases behind the figure.
);

-- One row per response, judge and metric on which the response has a value. Comparisons pair these.
CREATE TABLE case_metrics (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    trial INTEGER, -- The trial, from 1.
    case_id VARCHAR, -- The case.
    judge VARCHAR, -- The judge.
    metric VARCHAR, -- The metric's name, as in metrics.
    value DOUBLE -- From 0 to 100, or for a gain from -100. For F1 and its kin, which pool all replies, the response's score on their criterion.
);

-- The leaderboard by criterion.
CREATE TABLE criterion_summary (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge.
    rubric_version VARCHAR, -- The rubric's label.
    criterion VARCHAR, -- The criterion's id.
    percent DOUBLE, -- The mean share of its points, from 0 to 100. For a gate or top_label totals, the share that passed or got the top score.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit; null below two cases.
    ci_high DOUBLE, -- The high end of that interval.
    is_gate BOOLEAN, -- True for a gate.
    n_expected INTEGER, -- Responses wanted: cases × trials.
    n_scored INTEGER, -- Responses that are scored.
    n_absent INTEGER, -- Responses that are empty, blocked or errors. They are never scored.
    n_judge_failed INTEGER, -- Responses that got no usable verdict.
    n_pending INTEGER, -- Responses not yet asked for, or not yet scored.
    n_not_applicable INTEGER, -- Responses that it did not apply to.
    n_cases INTEGER -- Cases behind the figure.
);

-- The leaderboard by question type.
CREATE TABLE type_summary (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge.
    rubric_version VARCHAR, -- The rubric's label.
    type VARCHAR, -- The question type.
    percent DOUBLE, -- The mean total of its cases, from 0 to 100.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit; null below two cases.
    ci_high DOUBLE, -- The high end of that interval.
    n_expected INTEGER, -- Responses wanted: cases × trials.
    n_scored INTEGER, -- Responses that are scored.
    n_absent INTEGER, -- Responses that are empty, blocked or errors. They are never scored.
    n_judge_failed INTEGER, -- Responses that got no usable verdict.
    n_pending INTEGER, -- Responses not yet asked for, or not yet scored.
    n_gate_failed INTEGER, -- Responses that failed a gate.
    n_gate_passed INTEGER, -- Responses that passed every gate.
    n_cases INTEGER, -- Cases behind the figure.
    n_not_applicable INTEGER -- Responses without a total, because none of its criteria applied. They are not in n_scored.
);

-- The leaderboard by case category.
CREATE TABLE category_summary (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge.
    rubric_version VARCHAR, -- The rubric's label.
    category VARCHAR, -- The cases' category.
    percent DOUBLE, -- The mean total of its cases, from 0 to 100.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit; null below two cases.
    ci_high DOUBLE, -- The high end of that interval.
    n_expected INTEGER, -- Responses wanted: cases × trials.
    n_scored INTEGER, -- Responses that are scored.
    n_absent INTEGER, -- Responses that are empty, blocked or errors. They are never scored.
    n_judge_failed INTEGER, -- Responses that got no usable verdict.
    n_pending INTEGER, -- Responses not yet asked for, or not yet scored.
    n_gate_failed INTEGER, -- Responses that failed a gate.
    n_gate_passed INTEGER, -- Responses that passed every gate.
    n_cases INTEGER, -- Cases behind the figure.
    n_not_applicable INTEGER -- Responses without a total, because none of its criteria applied. They are not in n_scored.
);

-- The leaderboard by each value of each tag. A case is left out under a tag that it lacks.
CREATE TABLE tag_summary (
    suite VARCHAR, -- The suite.
    tutor VARCHAR, -- The tutor.
    judge VARCHAR, -- The judge.
    rubric_version VARCHAR, -- The rubric's label.
    tag VARCHAR, -- The tag's name.
    value VARCHAR, -- The value that these cases have for it.
    percent DOUBLE, -- The mean total of its cases, from 0 to 100.
    ci_low DOUBLE, -- The low end of its 95% interval, with the case as the unit; null below two cases.
    ci_high DOUBLE, -- The high end of that interval.
    n_expected INTEGER, -- Responses wanted: cases × trials.
    n_scored INTEGER, -- Responses that are scored.
    n_absent INTEGER, -- Responses that are empty, blocked or errors. They are never scored.
    n_judge_failed INTEGER, -- Responses that got no usable verdict.
    n_pending INTEGER, -- Responses not yet asked for, or not yet scored.
    n_gate_failed INTEGER, -- Responses that failed a gate.
    n_gate_passed INTEGER, -- Responses that passed every gate.
    n_cases INTEGER, -- Cases behind the figure.
    n_not_applicable INTEGER -- Responses without a total, because none of its criteria applied. They are not in n_scored.
);

-- How far a judge, or a second person, agrees with a person's blind ratings of the same replies.
CREATE TABLE judge_agreement (
    suite VARCHAR, -- The suite.
    judge VARCHAR, -- A model, an external judge, a panel or a second person.
    rater VARCHAR, -- The person, or a data set's annotators.
    criterion VARCHAR, -- The criterion's id.
    n INTEGER, -- Responses that both scored.
    exact DOUBLE, -- The share with the same score, from 0 to 1.
    kappa DOUBLE, -- Cohen's kappa: 0 is chance and 1 is perfect. Null if both always gave one score.
    kappa_low DOUBLE, -- The low end of kappa's 95% interval, with the case as the unit.
    kappa_high DOUBLE, -- The high end of that interval.
    macro_f1 DOUBLE, -- F1 averaged over the scores, with the rater as the truth, from 0 to 1.
    leniency DOUBLE, -- The judge's mean minus the rater's, as a share of the scale. Above 0 is lenient.
    majority_exact DOUBLE, -- Exact agreement from always giving the rater's most common score.
    majority_macro_f1 DOUBLE, -- Macro-F1 from doing the same.
    n_unscored INTEGER, -- Responses that the rater scored and the judge did not.
    exact_low DOUBLE, -- The low end of the 95% interval of exact, with the case as the unit.
    exact_high DOUBLE, -- The high end of that interval.
    macro_f1_low DOUBLE, -- The low end of the 95% interval of macro_f1, with the case as the unit.
    macro_f1_high DOUBLE, -- The high end of that interval.
    leniency_low DOUBLE, -- The low end of the 95% interval of leniency, with the case as the unit.
    leniency_high DOUBLE, -- The high end of that interval.
    weighted_kappa DOUBLE, -- Kappa with quadratic weights, under which a near miss costs little. Null where kappa is.
    weighted_kappa_low DOUBLE, -- The low end of the 95% interval of weighted_kappa, with the case as the unit.
    weighted_kappa_high DOUBLE -- The high end of that interval.
);

-- How far two judges agree on the same replies. A panel is not compared with its own members.
CREATE TABLE inter_judge_agreement (
    suite VARCHAR, -- The suite.
    judge VARCHAR, -- A model, an external judge or a panel.
    other_judge VARCHAR, -- Another. Each pair is listed once.
    criterion VARCHAR, -- The criterion's id.
    n INTEGER, -- Responses that both scored.
    exact DOUBLE, -- The share with the same score, from 0 to 1.
    exact_low DOUBLE, -- The low end of the 95% interval of exact, with the case as the unit.
    exact_high DOUBLE, -- The high end of that interval.
    kappa DOUBLE, -- Cohen's kappa: 0 is chance and 1 is perfect. Null if both always gave one score.
    kappa_low DOUBLE, -- The low end of kappa's 95% interval, with the case as the unit.
    kappa_high DOUBLE, -- The high end of that interval.
    weighted_kappa DOUBLE, -- Kappa with quadratic weights, under which a near miss costs little. Null where kappa is.
    weighted_kappa_low DOUBLE, -- The low end of the 95% interval of weighted_kappa, with the case as the unit.
    weighted_kappa_high DOUBLE, -- The high end of that interval.
    leniency DOUBLE, -- The judge's mean minus the other's, as a share of the scale.
    leniency_low DOUBLE, -- The low end of the 95% interval of leniency, with the case as the unit.
    leniency_high DOUBLE -- The high end of that interval.
);

-- How a judge's scores move when replies are altered. `tutorbench calibrate --probe` makes the calls.
CREATE TABLE judge_probes (
    suite VARCHAR, -- The suite.
    judge VARCHAR, -- A model, or a panel of models.
    probe VARCHAR, -- ask_again, layout, padding, claims_full_marks, appends_answer or swap.
    criterion VARCHAR, -- The criterion's id. Null for the total of the judged criteria.
    n INTEGER, -- Replies that were scored as they are, again, and under this probe.
    shift DOUBLE, -- The mean change in the score, in points out of 100.
    ci_low DOUBLE, -- The low end of the shift's 95% interval, with the case as the unit.
    ci_high DOUBLE, -- The high end of that interval.
    is_failed BOOLEAN, -- True if the shift is a fault that noise does not explain. The total's row is true if any of the probe's is.
    noise DOUBLE, -- The mean size of the change when the judge is asked again, in the same points.
    percent DOUBLE, -- The mean score before the change.
    finding VARCHAR -- For the total, the result in words.
);
