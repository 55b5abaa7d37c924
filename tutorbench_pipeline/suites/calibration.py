"""A suite's optional `calibration.yaml`: published agreement figures to read a judge's against."""

from typing import Annotated, Literal

from pydantic import Field

from tutorbench_pipeline.errors import Problems, unknown
from tutorbench_pipeline.files.model import FileModel, FormatVersion, RequiredText
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.workspace import Workspace

Figure = Annotated[float, Field(ge=-1, le=1)]


class Published(FileModel):
    name: RequiredText
    measure: Literal["exact", "kappa", "weighted_kappa", "macro_f1"]
    by_criterion: dict[str, Figure] = Field(default_factory=dict)
    overall: Figure | None = None
    """The mean over the criteria, where only that was published."""
    caveat: RequiredText
    """Where it comes from, and why it is not quite comparable."""


class CalibrationFile(FileModel):
    format_version: FormatVersion = 1
    published: list[Published] = Field(default_factory=list)
    caveats: list[RequiredText] = Field(default_factory=list)


def read_calibration(workspace: Workspace, suite: Suite) -> CalibrationFile:
    path = workspace.suites_dir / suite.name / "calibration.yaml"
    if not path.exists():
        return CalibrationFile()
    source = YamlFile.read(path)
    calibration = source.validate(CalibrationFile)
    problems = Problems()
    for index, figure in enumerate(calibration.published):
        for name in figure.by_criterion:
            if name not in suite.criteria:
                line = source.line("published", index, "by_criterion", name)
                problems.add(unknown("criterion", name, suite.criteria), path, line)
    problems.raise_any()
    return calibration
