"""The system's LibreOffice, for what a real spreadsheet makes of a file."""

import shutil
import subprocess

import pytest

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def saved_as(path, form, scratch):
    """Opens the file and saves it under `scratch`. `form` is a suffix, with any filter after a colon."""
    command = ["soffice", f"-env:UserInstallation={(scratch / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", form, "--outdir", scratch / "saved", path]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return scratch / "saved" / f"{path.stem}.{form.partition(':')[0]}"
