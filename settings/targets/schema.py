"""The JSON Schemas of scenes and presets."""

import json
from typing import Any

from declared.files import PRESET, SCENE, VALUE_TABLES
from kinds import (
    ROOT,
    Asset,
    ByHand,
    Choice,
    Flag,
    Interval,
    Kind,
    ListOf,
    Maybe,
    Named,
    Number,
    Unit,
    Vector,
    Whole,
    reference,
)
from model import Setting, Struct, Table

from targets.text import NOTICE, Files, sentences

Schema = dict[str, Any]

DIGITS = r"^\s*[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?\s*"
WITH_UNIT = {"type": "string", "pattern": DIGITS + r"(mm|cm|m|km)\s*$"}
OFF = {"const": False}


def any_of(*forms: Schema) -> Schema:
    every = [one for form in forms for one in (form["anyOf"] if list(form) == ["anyOf"] else [form])]
    return every[0] if len(every) == 1 else {"anyOf": every}


def plain(value: Any) -> Any:
    """Spells whole numbers without a fraction."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def array(items: Schema, least: float | None, most: float | None) -> Schema:
    bounds = {key: plain(count) for key, count in [("minItems", least), ("maxItems", most)] if count}
    return {"type": "array", "items": items, **bounds}


class Definitions(dict[str, Schema]):
    def of_kind(self, kind: Kind) -> Schema:
        match kind:
            case Flag():
                return {"type": "boolean"}
            case Number(unit, least, most):
                number = {"type": "number", "minimum": plain(least), "maximum": plain(most)}
                return any_of(number, reference("LengthWithUnit")) if unit in (Unit.LENGTH, Unit.ANY) else number
            case Whole("u64") | Asset("handle"):
                return any_of({"type": "integer", "minimum": 0}, {"type": "string", "pattern": "^[0-9]+$"})
            case Whole():
                return {"type": "integer", "minimum": kind.bounds()[0], "maximum": kind.bounds()[1]}
            case Vector(part, size, is_scale):
                return any_of(*[self.of_kind(part)] * is_scale, array(self.of_kind(part), size, size))
            case Interval(part):
                return array(self.of_kind(part), 2, 2)
            case Choice(options=options):
                return {"enum": [option.word for option in options]}
            case ByHand(_, schema):
                return schema
            case ListOf(inner, most, takes_one_alone):
                return any_of(*[self.of_kind(inner)] * takes_one_alone, array(self.of_kind(inner), None, most))
            case Named(inner):
                return {"type": "object", "additionalProperties": self.of_kind(inner)}
            case Maybe(Table(takes_flag=True) as inner):
                return any_of({"type": "boolean"}, self.of_kind(inner))
            case Maybe(inner):
                return self.of_kind(inner)
            case Table(name):
                if name not in self:
                    self[name] = self.of_table(kind)
                return reference(name)
        return {"type": "string"}

    def of_key(self, setting: Setting, owner: Table) -> Schema:
        kind, described = setting.kind, dict[str, Any]()
        is_optional = isinstance(kind, Maybe) and not setting.table and owner.struct is not Struct.NONE
        form = any_of(
            self.of_kind(kind), *[OFF] * (is_optional or getattr(kind, "can_be_off", False) and not setting.table)
        )
        options = kind.options if isinstance(kind, Choice) else []
        meanings = [f"`{option.word}`: {option.help}" for option in options if option.help]
        described["description"] = sentences(setting.full_help, *meanings)
        if setting.default_value not in (None, "", []) and not (setting.is_required or setting.default_text):
            described["default"] = plain(setting.default_value)
        # In this draft of JSON Schema, all that stands beside a reference is ignored.
        return described | ({"allOf": [form]} if "$ref" in form else form)

    def of_table(self, table: Table) -> Schema:
        keys = table.all_keys()
        required = [setting.toml_key for setting in keys if setting.is_required]
        properties = {setting.toml_key: self.of_key(setting, table) for setting in keys}
        whole = {"type": "object", "properties": properties, "additionalProperties": False}
        forms = [whole | ({"required": required} if required else {})] * bool(keys)
        return {
            "description": table.help,
            **any_of(*forms, *map(self.of_kind, table.short_forms), *[OFF] * table.can_be_off),
        }


def layout(value: Any, indent: str = "") -> str:
    """Gives each key of each table a line of its own."""
    inner = indent + "  "
    if '"properties"' not in json.dumps(value) and not (isinstance(value, dict) and is_keys(value)):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + layout(item, inner) for item in value) + f"\n{indent}]"
    lines = (f"{inner}{json.dumps(key)}: {layout(member, inner)}" for key, member in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def is_keys(members: Schema) -> bool:
    return all(
        isinstance(member, dict) and ("description" in member or "const" in member) for member in members.values()
    )


def schema(root: Table) -> str:
    definitions = Definitions(
        LengthWithUnit={"description": 'A length with its unit, such as "1.5m".', **WITH_UNIT},
        Length={"description": "Centimetres, or a length with its unit.", **any_of({"type": "number"}, WITH_UNIT)},
        Percentage={"description": "A share of the spline's length.", "type": "string", "pattern": DIGITS + r"%\s*$"},
    )
    for table in VALUE_TABLES:
        definitions.of_kind(table)
    top = definitions.of_table(root)
    definitions["Step"] = json.loads((ROOT / "settings/shape_steps.json").read_text(encoding="utf-8"))
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "$comment": NOTICE, "title": top.pop("description")}
    return layout(head | top | {"definitions": definitions}) + "\n"


def files() -> Files:
    return {"schema/scene.json": schema(SCENE), "schema/preset.json": schema(PRESET)}
