"""Each suite's cases as script elements. A suite whose results are unchanged is copied from a cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from tutorbench_pipeline.files.cache import read_cache, write_cache
from tutorbench_pipeline.files.packed import PACKED_TYPE, packed
from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.reports.html.cases import case_records, shared_texts
from tutorbench_pipeline.reports.html.selection import allowances, select, text_sizes
from tutorbench_pipeline.workspace import code_hash

_MAX_PLAIN_BYTES = 500_000
"""Up to here the cases are plain JSON, which any tool can search. Beyond, they are compressed."""


def case_elements(suites: Sequence[CaseTexts]) -> Iterator[bytes]:
    sizes = [dict(_cached(it, "page-sizes", "", partial(_sizes, it))) for it in suites]
    needs = [sum(it.values()) for it in sizes]
    # Each case also has its scores, however short its texts.
    is_large = sum(needs) + 100 * sum(map(len, sizes)) > _MAX_PLAIN_BYTES
    kind = PACKED_TYPE if is_large else "application/json"
    for index, (texts, allowance) in enumerate(zip(suites, allowances(needs), strict=True)):
        pack = partial(_contents, texts, sizes[index], allowance, is_large)
        for name, content in _cached(texts, "page-packed", f"{allowance} {kind}", pack).items():
            yield f'<script type="{kind}" id="{name}-{index}">{content}</script>\n'.encode()


def _cached(texts: CaseTexts, name: str, layout: str, make: Callable[[], Any]) -> Any:
    key = f"{code_hash()} {texts.suite.about['content_hash']} {layout}"
    if (value := read_cache(texts.folder / name, key)) is None:
        write_cache(texts.folder / name, key, value := make())
    return value


def _sizes(texts: CaseTexts) -> list[tuple[int, int]]:
    return list(text_sizes(texts.reader, texts.suite).items())


def _contents(texts: CaseTexts, sizes: dict[int, int], allowance: int, is_large: bool) -> dict[str, str]:
    selection = select(texts.reader, texts.suite, sizes, allowance)
    arrays = {
        "cases": _array(case_records(texts, selection)),
        "shared": _array(shared_texts(texts, selection)),
    }
    return {name: (packed(it) if is_large else b"".join(it)).decode() for name, it in arrays.items()}


def _array(items: Iterable[bytes]) -> Iterator[bytes]:
    yield b"["
    for position, item in enumerate(items):
        yield b",\n" + item if position else item
    yield b"]"
