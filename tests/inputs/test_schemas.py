import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from scripts.write_schemas import FOLDER, MODELS, schemas
from tests.support.bench import CHECKOUT


def test_the_published_schemas_are_current():
    for path, text in schemas().items():
        assert path.read_text(encoding="utf-8") == text, "run `make generated`"


@pytest.mark.parametrize("name", MODELS)
def test_an_editor_accepts_every_shipped_file_and_flags_a_typo(name):
    validator = Draft202012Validator(json.loads((FOLDER / f"{name}.schema.json").read_text(encoding="utf-8")))
    paths = list((CHECKOUT / "data_sources").rglob("judges/*.yaml" if name == "judge" else f"{name}.yaml"))
    assert paths or name == "judge"
    for path in paths:
        document = json.loads(json.dumps(yaml.safe_load(path.read_text(encoding="utf-8"))))
        assert [f"{path}: {error.message}" for error in validator.iter_errors(document)] == []
        assert not validator.is_valid(document | {"tpyo": 1})
