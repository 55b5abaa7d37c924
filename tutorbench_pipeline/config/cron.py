"""Checks a schedule's settings without importing Dagster, so that `check` finds their mistakes."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_SHORTHANDS = ("@hourly", "@daily", "@midnight", "@weekly", "@monthly")
_ADVICE = 'Give the minute, hour, day, month and weekday, such as "0 2 * * *" for 02:00 daily'


def check_cron(text: str) -> str:
    from croniter import CroniterError, croniter

    fields = text.split()
    # The library also reads seconds and years, which Dagster refuses.
    if len(fields) != 5 and text not in _SHORTHANDS:
        raise ValueError(f'"{text}" is no schedule. {_ADVICE}')
    try:
        croniter(text).get_next()
    except CroniterError:
        raise ValueError(
            f'"{text}" never comes. {_ADVICE}. Minutes run from 0 to 59, and hours from 0 to 23'
        ) from None
    return " ".join(fields)


def check_timezone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f'unknown time zone "{name}". Use one such as UTC or America/New_York') from None
    return name
