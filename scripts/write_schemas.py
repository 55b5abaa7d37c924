"""Writes the JSON Schemas that editors use to complete and check the YAML files."""

import json
from pathlib import Path

from pydantic import BaseModel

from tutorbench_pipeline.config.schema import ModelsFile, PresetFile
from tutorbench_pipeline.suites.questions import question_model
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import SuiteFile

FOLDER = Path(__file__).parents[1] / "schemas"
MODELS: dict[str, type[BaseModel]] = {
    "judge": PresetFile,
    "models": ModelsFile,
    "question": question_model(),
    "rubric": RubricFile,
    "suite": SuiteFile,
}


def schemas() -> dict[Path, str]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        FOLDER / f"{name}.schema.json": json.dumps(dialect | model.model_json_schema(), indent=1) + "\n"
        for name, model in MODELS.items()
    }


if __name__ == "__main__":
    for path, text in schemas().items():
        path.write_text(text, encoding="utf-8")
