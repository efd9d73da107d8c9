"""Validation by the JSON Schema in schema/, with each complaint turned into one located message."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft7Validator, ValidationError, validators

from interpreter.diagnostics import Diagnostic, Span, listing, suggest
from interpreter.spec.faults import Fault, Trail
from interpreter.spec.nodes import EDITS, Mapping, Node, Scalar, Sequence, plain
from interpreter.spec.shipped import shipped_folder
from interpreter.spec.yaml_errors import missing_space

_NOUNS = {
    "object": "a map",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
}
_USUAL_WORDS = {
    "description": ("about",),
    "title": ("name",),
    "author": ("designer",),
    "version": ("format",),
    "steps": ("do",),
    "effects": ("do",),
    "effect": ("do",),
    "then": ("do",),
    "do": ("then", "turn"),
    "condition": ("when", "if"),
    "if": ("when",),
    "when": ("if",),
    "default": ("start",),
    "initial": ("start",),
    "otherwise": ("else",),
}


def file_faults(root: Mapping) -> list[Fault]:
    """What is wrong with one file, which may be a part of a game: nothing need be there yet."""
    errors = _validators()[0].iter_errors(plain(root))
    # The display's schema has no partial form, so what it requires is left to the merged document.
    return _faults(root, (e for e in errors if not (e.validator == "required" and _is_display(list(e.path)))))


def game_faults(root: Mapping, *, with_display: bool) -> list[Fault]:
    """What a merged document lacks."""
    data = plain(root)
    errors = list(_validators()[1].iter_errors(data))
    if with_display and "display" in data:
        errors += _validators()[0].iter_errors({"display": data["display"]})
    return _faults(root, iter(errors))


def list_schema(trail: Trail) -> dict[str, Any] | None:
    """What the schema says of the list at a place, if the place can hold one that may be edited."""
    part: Any = _schema()
    for step in trail:
        if "properties" not in part and "if" in part:  # a map that lies behind an `if`
            part = part["then" if part["if"] == {"type": "object"} else "else"]
        part = part.get("properties", {}).get(step, part.get("additionalProperties"))
        if not isinstance(part, dict):
            return None
    part = part["else"] if part.get("if", {}).get("required") == ["about"] else part
    return part["then"] if "dependencies" in part.get("if", ()) else None


def _is_display(path: list[Any]) -> bool:
    return "display" in (path[2:3] if path[:1] == ["variants"] else path[:1])


@cache
def _schema() -> dict[str, Any]:
    """The schema with each `$ref` replaced by its target, which makes validation several times quicker."""
    files = {path.name: json.loads(path.read_bytes()) for path in shipped_folder("schema").glob("*.json")}
    done: set[int] = set()

    def linked(part: Any, file: str) -> Any:
        while isinstance(part, dict) and isinstance(part.get("$ref"), str):
            other, _, pointer = part["$ref"].partition("#")
            file = other.removeprefix("./") or file
            part = files[file]
            for step in pointer.split("/")[1:]:
                part = part[step]
        if isinstance(part, dict | list) and id(part) not in done:
            done.add(id(part))
            for key in list(part) if isinstance(part, dict) else range(len(part)):
                part[key] = linked(part[key], file)
        return part

    for file in files.values():
        del file["$schema"]
    schema: dict[str, Any] = linked(files["spec.schema.json"], "spec.schema.json")
    return schema


@cache
def _validators() -> tuple[Draft7Validator, Draft7Validator]:
    schema = _schema()
    part = {key: value for key, value in schema.items() if key not in ("if", "else")}
    memoising = validators.extend(Draft7Validator, {"items": _items})  # type: ignore[no-untyped-call]
    return memoising(part), memoising(schema["else"])


_VALID_ITEMS: set[tuple[int, str]] = set()  # by the identity of a part of the schema
_MOST_VALID_ITEMS = 20_000


def _items(validator: Any, wanted: Any, instance: Any, schema: Any) -> Iterator[ValidationError]:
    """The keyword `items`, which remembers what was valid: steps repeat, within a file and between edits."""
    if not isinstance(wanted, dict) or not isinstance(instance, list):
        yield from Draft7Validator.VALIDATORS["items"](validator, wanted, instance, schema)
        return
    for at, item in enumerate(instance):
        if (key := (id(wanted), repr(item))) not in _VALID_ITEMS:
            yield from (errors := list(validator.descend(item, wanted, path=at)))
            if len(_VALID_ITEMS) > _MOST_VALID_ITEMS:
                _VALID_ITEMS.clear()
            _VALID_ITEMS.update([] if errors else [key])


@cache
def _homes() -> dict[str, list[str]]:
    """For each key of the language, the kinds of map that have it."""
    homes: dict[str, list[str]] = {}
    seen: set[int] = set()
    waiting: list[Any] = [_schema()]
    for part in waiting:
        if not isinstance(part, dict) or id(part) in seen:
            continue
        seen.add(id(part))
        properties = part.get("properties", {})
        if part.get("additionalProperties") is False and part.get("type") in ("object", ["object", "null"]):
            for key in properties:
                homes.setdefault(key, []).append(part.get("title", "'display'"))
        waiting += [*properties.values(), *map(part.get, ("additionalProperties", "items", "then"))]
    return homes


def _faults(root: Mapping, errors: Iterator[ValidationError]) -> list[Fault]:
    places: dict[tuple[str | int, ...], list[ValidationError]] = {}
    for error in errors:
        places.setdefault(tuple(error.absolute_path), []).append(error)
    faults: list[Fault] = []
    for path, here in places.items():
        node: Node = root
        key: Scalar | None = None
        trail: Trail = ()
        for step in path:
            if isinstance(node, Mapping):
                key, trail = node.keys[str(step)], (*trail, step)
                node = node.entries[str(step)]
            elif isinstance(node, Sequence):
                node, key = node.items[int(step)], None
                trail = (*trail, node.span.start)
        faults += _explain(node, key, trail, here)
    return faults


def _explain(node: Node, key: Scalar | None, trail: Trail, errors: list[ValidationError]) -> list[Fault]:
    """The complaints about one node. A wrong key explains a missing one, which is then not reported."""
    if isinstance(node, Mapping):
        if wrong_type := [e for e in errors if e.validator == "type"]:
            return [Fault(_wrong_value(node, key, wrong_type[0]), trail)]
        if wrong := _wrong_keys(node, trail, errors):
            return wrong
        if lacking := [e for e in errors if e.validator == "required" or _alternatives(e)]:
            return _missing_keys(node, key, trail, lacking)
    return [Fault(_wrong_value(node, key, errors[0]), trail)]


def _part(error: ValidationError) -> dict[str, Any]:
    return error.schema if isinstance(error.schema, dict) else {}


def _alternatives(error: ValidationError) -> list[str]:
    """The keys of which a map needs one."""
    branches = _part(error)["anyOf"] if error.validator == "anyOf" else []
    return [b["required"][0] for b in branches] if all(list(b) == ["required"] for b in branches) else []


def _wrong_keys(node: Mapping, trail: Trail, errors: list[ValidationError]) -> list[Fault]:
    step = _schema()["definitions"]["step"]
    about_names = [e for e in errors if isinstance(e.instance, str)]
    closed = next((_part(e) for e in errors if e.validator == "additionalProperties"), None)
    if closed is step or any("dependencies" in list(e.schema_path)[-4:-3] for e in about_names):
        verbs = [name for name in node.entries if name in step["dependencies"]]
        if len(verbs) > 1:
            message = f"a step has one verb, but this has '{verbs[0]}' and '{verbs[1]}'"
            hint = f"start another step with '- {verbs[1]}:'"
            return [Fault(Diagnostic("two-verbs", message, node.keys[verbs[1]].span, hint), trail)]
        if verbs:
            branch = step["dependencies"][verbs[0]]
            allowed = branch["propertyNames"]["enum"]
            return [_unknown(node, name, trail, branch, allowed) for name in node.entries if name not in allowed]
        strange = [name for name in node.entries if name not in step["properties"]]
        meant = next((name for name in strange if suggest(name, step["dependencies"])), strange[0])
        fault = _unknown(node, meant, trail, step, list(step["dependencies"]))
        return [fault if fault.rename else Fault(fault.diagnostic, trail)]
    faults = [Fault(_bad_name(node.keys[str(e.instance)], e), (*trail, str(e.instance))) for e in about_names]
    if closed is not None:
        allowed, patterns = list(closed.get("properties", ())), closed.get("patternProperties", ())
        strange = [n for n in node.entries if n not in allowed and not any(re.search(p, n) for p in patterns)]
        faults += [_unknown(node, name, trail, closed, allowed) for name in strange]
    return faults


def _unknown(node: Mapping, name: str, trail: Trail, part: dict[str, Any], allowed: list[str]) -> Fault:
    title = part.get("title", "this map")
    free = [key for key in allowed if key not in node.entries]
    homes = [home for home in dict.fromkeys(_homes().get(name, ())) if home not in (title, "a variant")]
    near = next((usual for usual in _USUAL_WORDS.get(name, ()) if usual in free), None)
    near = near or (None if homes else suggest(name, free))
    lacking = [key for key in part.get("required", ()) if key in free]
    near = near or (lacking[0] if len(lacking) == 1 else suggest(name, [k for k in free if k[:3] == name[:3]]))
    listed = f"{title[0].upper()}{title[1:]} can have: {', '.join(allowed)}"
    if title == "a step":
        listed = f"The verbs are: {', '.join(allowed)}"
    if near:
        hint = f"did you mean '{near}'? {listed}"
    elif homes:
        hint = f"'{name}' belongs in {' or '.join(homes[:3])}: is it indented as you meant? {listed}"
    else:
        hint = listed
    diagnostic = Diagnostic("unknown-key", f"{title} has no '{name}'", node.keys[name].span, hint)
    return Fault(diagnostic, (*trail, name), near)


def _bad_name(name: Scalar, error: ValidationError) -> Diagnostic:
    part = _part(error)
    hint = part.get("patternErrorMessage")
    if "name" in part.get("title", "") and re.fullmatch(r"[^\W\d]\w*(?:[ -]\w+)+", name.text):
        hint = f"write '{re.sub('[ -]', '_', name.text)}'"
    return Diagnostic("bad-name", f"'{name.text}' is not {part.get('title', 'allowed here')}", name.span, hint)


def _missing_keys(node: Mapping, key: Scalar | None, trail: Trail, errors: list[ValidationError]) -> list[Fault]:
    first = next(iter(node.keys.values()), node)
    span = (key or first).span
    part = _part(errors[0])
    subject = f"'{key.text}'" if key else part.get("title", "this")
    required = [n for e in errors if e.validator == "required" for n in _part(e)["required"] if n not in node.entries]
    hint = None
    if required:
        required = list(dict.fromkeys(required))
        needs = listing([f"'{name}'" for name in required], "and")
        if "format" in required:
            hint = "a whole game starts with 'format: 1', and a house rule with 'extends: GAME'"
        elif "turns" in required:
            hint = "add 'turns: clockwise' or 'turns: together'"
        elif "about" in required and "tell" in node.entries:
            hint = "'tell' answers for each piece, as in 'about: card in hand[me]'; announce anything else with 'say'"
    elif len(options := _alternatives(errors[0])) > 3:
        needs, hint = (
            "a verb",
            f"if this belongs to the step above, delete its '-'. The verbs are: {', '.join(options)}",
        )
    else:
        needs = listing([f"'{name}'" for name in options], "or")
    return [Fault(Diagnostic("missing-key", f"{subject} needs {needs}", span, hint), trail)]


def _wrong_value(node: Node, key: Scalar | None, error: ValidationError) -> Diagnostic:
    part = _part(error)
    subject = f"'{key.text}'" if key else "this"
    span = node.span if isinstance(node, Scalar) or key is None else key.span
    match error.validator:
        case "type":
            return _wrong_type(node, subject, span, part)
        case "enum" | "const":
            values = [str(value) for value in part.get("enum", [part.get("const")]) if value is not None]
            near = suggest(node.text, values) if isinstance(node, Scalar) else None
            message = f"{subject} should be {listing(values, 'or')}, not {_found(node)}"
            if isinstance(node, Scalar) and node.style and node.text in values:
                return Diagnostic("wrong-value", message, span, "leave out the quotes")
            return Diagnostic("wrong-value", message, span, near and f"did you mean '{near}'?")
        case "pattern" if isinstance(node, Scalar) and part.get("title") == "a name":
            return _bad_name(node, error)
        case "minimum" | "maximum":
            bound = "at least" if error.validator == "minimum" else "at most"
            return Diagnostic("wrong-value", f"{subject} should be {bound} {error.validator_value}", span)
        case "minItems" | "minProperties" if error.validator_value == 1:
            return Diagnostic("wrong-value", f"{subject} cannot be empty", span)
        case "minItems" | "maxItems" | "minProperties" | "maxProperties":
            bound = "at least" if str(error.validator).startswith("min") else "at most"
            return Diagnostic("wrong-value", f"{subject} should have {bound} {error.validator_value} of these", span)
    wanted = f"should be {part['title']}, not" if "title" in part else "cannot be"
    message = part.get("errorMessage") or f"{subject} {wanted} {_found(node)}"
    return Diagnostic("wrong-value", message, span, part.get("patternErrorMessage") or part.get("description"))


def _wrong_type(node: Node, subject: str, span: Span, part: dict[str, Any]) -> Diagnostic:
    types = [name for name in ([part["type"]] if isinstance(part["type"], str) else part["type"]) if name != "null"]
    wanted = part.get("title") or listing([_NOUNS[name] for name in types], "or")
    hint = None
    if types == ["object"]:
        wanted = "a step, such as 'shuffle: deck'" if wanted == "a step" else "a map of keys and values"
        if "properties" in part and "dependencies" not in part:
            hint = f"its keys are: {', '.join(part['properties'])}"
        if isinstance(node, Sequence):
            hint = "write 'key: value' lines, without a '-' before them"
    if isinstance(node, Scalar):
        if "object" in types and not node.style and re.match(r"\w+:\S", node.text):
            return missing_space(node.span)
        if types == ["boolean"] and (
            truth := {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(node.text.lower())
        ):
            hint = f"write {truth}"
        elif "integer" in types and re.fullmatch(r"-?\d{1,3}(?:[,._' ]\d{3})+", node.text):
            hint = "write the number in digits alone"
        elif types == ["array"] and node.value is not None:
            hint = "start each step with '- '" if "steps" in wanted else f"write [{node.text}]"
        elif node.style and re.fullmatch("-?[0-9]+|true|false", node.text) and "string" not in types:
            hint = "leave out the quotes"
    elif isinstance(node, Mapping):
        if near := next(filter(None, (suggest(key, EDITS) for key in node.keys if key not in EDITS)), None):
            hint = f"did you mean '{near}'?"
        elif not node.keys.keys().isdisjoint(EDITS):
            hint = "this cannot be edited with append, prepend or remove: write it in full"
        elif types == ["array"] or "steps" in wanted:
            hint = "start each item with a dash and a space: '- '"
        elif "string" in types:
            hint = "YAML reads '{' and ': ' as a map; if this is one value, put it in \"quotes\""
    return Diagnostic("wrong-value", f"{subject} should be {wanted}, not {_found(node)}", span, hint)


def _found(node: Node) -> str:
    if isinstance(node, Scalar):
        return f"'{node.text[:60]}'" if isinstance(node.value, str) else node.text
    return "a list" if isinstance(node, Sequence) else "a map"
