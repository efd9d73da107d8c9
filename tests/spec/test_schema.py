import json
import subprocess
import sys

import pytest
from jsonschema import Draft7Validator

from interpreter.spec import shipped_folder

SCHEMA = shipped_folder("schema") / "spec.schema.json"
SPECS = sorted(shipped_folder("games").rglob("*.yaml"))


def stock_check(*paths):
    command = [sys.executable, "-m", "check_jsonschema", "--schemafile", SCHEMA, "-o", "json", *paths]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def keys(part):
    if isinstance(part, dict):
        yield from part.get("properties", {}).items()
    if isinstance(part, dict | list):
        for child in part.values() if isinstance(part, dict) else part:
            yield from keys(child)


def test_the_schema_is_valid_and_describes_every_key():
    schema = json.loads(SCHEMA.read_bytes())
    Draft7Validator.check_schema(schema)
    assert [name for name, part in keys(schema) if not part.get("description")] == []


def test_stock_check_jsonschema_accepts_the_shipped_specs_and_refuses_broken_ones(tmp_path):
    broken = {
        "verb.yaml": "extends: hanabi\nsetup: [{mvoe: a, to: b}]",
        "step.yaml": "extends: hanabi\nsetup: [{move: a}]",
        "whole.yaml": "format: 1\nname: No players or phases",
    }
    for name, text in broken.items():
        (tmp_path / name).write_text(text)
    report = stock_check(*SPECS, *tmp_path.iterdir())
    assert {error["filename"] for error in report["errors"]} == {str(tmp_path / name) for name in broken}
    assert report["parse_errors"] == []


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_each_shipped_spec_points_an_editor_to_the_schema(path):
    first = path.read_text(encoding="utf-8").splitlines()[0]
    assert (path.parent / first.removeprefix("# yaml-language-server: $schema=")).resolve() == SCHEMA
