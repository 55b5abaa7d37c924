"""Data set formats. `format: NAME` in `suite.yaml` names a module here that has a `load` function:

def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset
"""
