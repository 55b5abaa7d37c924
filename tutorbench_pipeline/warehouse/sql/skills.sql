-- One row per suite in the workspace that names a skill, whether or not it has been run.
CREATE TABLE skill_suites (
    skill VARCHAR, -- The skill.
    suite VARCHAR, -- The suite.
    title VARCHAR, -- Its title, or its name if it has none.
    position INTEGER, -- Its place when suites are ordered by skill, then title, from 1.
    judge VARCHAR, -- Whose headline is averaged: rules if it has figures, else the first judge that has. Null if not run.
    metric VARCHAR -- That headline metric's name.
);

-- One row per tutor and skill: the mean of the headline figures of the skill's suites. Floors are left out.
CREATE TABLE skill_summary (
    tutor VARCHAR, -- The tutor.
    skill VARCHAR, -- The skill.
    percent DOUBLE, -- From 0 to 100, each suite counting the same. Null if any of the suites has no figure.
    ci_low DOUBLE, -- The mean of the low ends of the suites' 95% intervals, which allows for suites that share cases.
    ci_high DOUBLE, -- The mean of their high ends.
    n_suites INTEGER, -- Suites in which the tutor has a figure.
    n_suites_expected INTEGER, -- Suites that name the skill.
    n_expected INTEGER, -- Responses wanted, over the suites that the tutor takes part in.
    n_scored INTEGER, -- Responses that are scored.
    n_absent INTEGER, -- Responses that are empty, blocked or errors. They are never scored.
    n_judge_failed INTEGER, -- Responses that got no usable verdict.
    n_pending INTEGER, -- Responses not yet asked for, or not yet scored.
    n_not_applicable INTEGER, -- Responses without a value, because none of its criteria applied. They are not in n_scored.
    is_partial BOOLEAN -- True if the figure of any of the suites is partial.
);
