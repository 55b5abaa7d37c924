"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium():
    """Yields a headless Playwright Browser. Skips the test if Playwright or Chromium is missing."""
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright for Python")
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("needs Chromium on PATH")
    with api.sync_playwright() as playwright:
        # A container's /dev/shm is often too small for a large page.
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-dev-shm-usage"])
        try:
            yield browser
        finally:
            browser.close()
