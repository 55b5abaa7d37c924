"""The names that users depend on, as lists of text. The release's own lists came from these functions."""

import importlib
import inspect
import json
import os
from unittest import mock

import click

from tests.support.bench import CHECKOUT
from tutorbench_pipeline.builder.app import create_app
from tutorbench_pipeline.cli.main import main
from tutorbench_pipeline.defs.definitions import defs

_PUBLIC_MODULES = ["", ".rl", ".scoring.statistics"]
_JSON_COMMANDS = {
    "plan": ["--suite", "blocks", "--trials", "3", "--show-requests"],
    "compare": ["chat@default", "chat@short", "--suite", "blocks", "--judge", "j"],
    "calibrate": ["--judge", "j", "--suite", "blocks"],
}


def commands(_bench):
    """Every command, argument, flag and choice."""

    def walk(path, command):
        yield path
        for parameter in command.params:
            names = [*parameter.opts, *parameter.secondary_opts]
            if isinstance(parameter, click.Argument):
                names = [f"<argument {_arguments(command).index(parameter) + 1}>"]
            for name in names:
                yield f"{path} {name}"
                yield from (f"{path} {name} {choice}" for choice in getattr(parameter.type, "choices", ()))
        if isinstance(command, click.Group):
            context = click.Context(command)
            for name in command.list_commands(context):
                yield from walk(f"{path} {name}", command.get_command(context, name))

    return walk("tutorbench", main)


def json_keys(bench):
    def walk(path, value):
        if isinstance(value, list):
            for item in value:
                yield from walk(f"{path}[]", item)
        # A request's body belongs to its API.
        elif isinstance(value, dict) and not path.endswith(".request.body"):
            for key, item in value.items():
                yield f"{path}.{key}"
                yield from walk(f"{path}.{key}", item)

    for command, arguments in _JSON_COMMANDS.items():
        printed = bench.cli(command, "--json", *arguments)
        yield from walk(command, json.JSONDecoder().raw_decode(printed, printed.index("{"))[0])


def dagster_names(bench):
    with mock.patch.dict(os.environ, TUTORBENCH_WORKSPACE=str(bench.root)):
        repository = defs().get_repository_def()
    for asset in repository.asset_graph.asset_nodes:
        name = f"asset {asset.key.to_user_string()}"
        yield name
        for dimension in getattr(asset.partitions_def, "partitions_defs", ()):
            yield f"{name} by {dimension.name} in {dimension.partitions_def.name}"
    yield from (f"check {key.to_user_string()}" for key in repository.asset_graph.asset_check_keys)
    yield from (f"job {name}" for name in repository.job_names)
    yield from (f"sensor {sensor.name}" for sensor in repository.sensor_defs)
    yield from (f"schedule {schedule.name}" for schedule in repository.schedule_defs)


def builder_routes(bench):
    for path, methods in create_app(bench.workspace).openapi()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)


def python_names(_bench):
    """What the documented modules export, with each function's parameters and each record's fields."""
    for module in (importlib.import_module(f"tutorbench_pipeline{name}") for name in _PUBLIC_MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            parts = getattr(value, "__dataclass_fields__", None) or getattr(value, "_fields", ())
            if inspect.isfunction(value):
                parameters = inspect.signature(value).parameters.values()
                parts = [it.name for it in parameters if it.kind not in (it.VAR_KEYWORD, it.VAR_POSITIONAL)]
            yield f"{module.__name__}.{name}"
            yield from (f"{module.__name__}.{name}({part})" for part in parts)


def file_fields(_bench):
    """Every field and listed value in the JSON Schemas, by its path in the file."""

    def walk(path, node, definitions):
        if not isinstance(node, dict):
            return
        if reference := node.get("$ref"):
            name = reference.rpartition("/")[2]
            # Without itself, so that a type that holds itself ends.
            rest = {key: it for key, it in definitions.items() if key != name}
            yield from walk(path, definitions.get(name), rest)
        values = [*node.get("enum", ()), *([node["const"]] if "const" in node else ())]
        yield from (f"{path} = {value}" for value in values)
        for option in (*node.get("anyOf", ()), *node.get("oneOf", ()), *node.get("allOf", ())):
            yield from walk(path, option, definitions)
        for name, field in node.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from walk(f"{path}.{name}", field, definitions)
        yield from walk(f"{path}[]", node.get("items"), definitions)
        for field in (node.get("additionalProperties"), *node.get("patternProperties", {}).values()):
            yield from walk(f"{path}.*", field, definitions)

    for file in (CHECKOUT / "schemas").glob("*.schema.json"):
        schema = json.loads(file.read_text(encoding="utf-8"))
        yield from walk(file.name.partition(".")[0], schema, schema.get("$defs", {}))


def warehouse_columns(bench):
    return bench.values(
        "SELECT table_name || '.' || column_name || ' ' || data_type FROM information_schema.columns"
    )


def _arguments(command):
    return [parameter for parameter in command.params if isinstance(parameter, click.Argument)]


KINDS = [commands, json_keys, dagster_names, builder_routes, python_names, file_fields, warehouse_columns]
"""Each takes the full saved workspace, once it is published."""
