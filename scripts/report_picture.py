"""Remakes docs/images/report.png from the shipped sample. It needs Playwright and Chromium.

python scripts/report_picture.py
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

CHECKOUT = Path(__file__).parents[1]
PICTURE = CHECKOUT / "docs" / "images" / "report.png"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(CHECKOUT / "data_sources", Path(folder, "data_sources"))
        subprocess.run([sys.executable, "-m", "tutorbench_pipeline", "run"], cwd=folder, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 400})
        page.goto(Path(folder, "reports", "index.html").as_uri())
        page.get_by_role("heading", name="Who leads").wait_for()
        page.screenshot(path=PICTURE, full_page=True)


if __name__ == "__main__":
    main()
