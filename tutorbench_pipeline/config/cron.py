"""Checks a schedule's settings without importing Dagster, so that `check` finds their mistakes."""

import re
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_SHORTHANDS = ("@hourly", "@daily", "@midnight", "@weekly", "@monthly")
_FIELDS = {"minute": (0, 59), "hour": (0, 23), "day": (1, 31), "month": (1, 12), "weekday": (0, 7)}
_VALUE = r"(\d+|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|sun|mon|tue|wed|thu|fri|sat)"
_PART = re.compile(rf"(\*|{_VALUE}(-{_VALUE})?)(/[1-9]\d*)?", re.I)


def check_cron(text: str) -> str:
    fields = text.split()
    if text in _SHORTHANDS:
        return text
    if len(fields) != len(_FIELDS):
        raise ValueError('give the minute, hour, day, month and weekday, such as "0 2 * * *" for 02:00 daily')
    for field, (name, (low, high)) in zip(fields, _FIELDS.items(), strict=True):
        for part in field.split(","):
            numbers = map(int, re.findall(r"\d+", part.partition("/")[0]))
            if not _PART.fullmatch(part) or not all(low <= number <= high for number in numbers):
                raise ValueError(f'"{field}" is no {name}. Use * or numbers from {low} to {high}')
    return " ".join(fields)


def check_timezone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f'unknown time zone "{name}". Use one such as UTC or America/New_York') from None
    return name
