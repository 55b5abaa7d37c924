"""The warehouse's caveats that bear on one comparison."""

from collections.abc import Collection

from tutorbench_pipeline.warehouse.reader import Reader


def notes_for(
    reader: Reader,
    suite: str,
    judges: Collection[str],
    tutors: Collection[str],
    *,
    with_pending: bool = False,
) -> list[str]:
    """What is pending is left out unless asked for, since a comparison counts it."""
    noted = reader.rows("SELECT tutor, note FROM tutors WHERE note IS NOT NULL")
    own = [row["note"] for row in noted if row["tutor"] in tutors]
    about_tutors = {text for row in noted for text in (row["note"], f"{row['tutor']}: {row['note']}")}
    notices = [
        row["message"]
        for row in reader.rows("FROM notices WHERE suite = {}", suite)
        if (row["judge"] is None or row["judge"] in judges)
        and (with_pending or row["kind"] != "pending")
        and row["message"] not in about_tutors
    ]
    named = [
        f"{row['tutor']}: {row['note']}" if own.count(row["note"]) == 1 else row["note"]
        for row in noted
        if row["tutor"] in tutors
    ]
    return list(dict.fromkeys([*named, *notices]))
