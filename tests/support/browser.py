"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest

# The shell is the same engine without the browser's own windows, which cost more than most tests do.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_OPTIONS = [
    # A container's /dev/shm is often too small for a large page.
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@contextmanager
def chromium():
    """Yields a headless Playwright Browser. Skips the test if Playwright or Chromium is missing."""
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright for Python")
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("needs Chromium on PATH")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_OPTIONS)
        try:
            yield browser
        finally:
            browser.close()
