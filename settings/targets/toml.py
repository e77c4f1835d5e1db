"""The keys of each table in a file: how each is read, and how it is written."""

import json

from declared import TABLES
from declared.files import PRESET
from declared.land import LAND
from declared.piece import OVERRIDE
from declared.roads import NETWORK
from declared.spline import SPLINE
from kinds import (
    NAME_LISTS,
    Asset,
    ByHand,
    Choice,
    Flag,
    Interval,
    Kind,
    ListOf,
    Maybe,
    Number,
    Text,
    Unit,
    Vector,
    Whole,
)
from model import Setting, Table, tables_under

from targets.core import literal
from targets.text import Files, rust, snake


def reader_of(number: Number) -> str:
    return "length" if number.unit in (Unit.LENGTH, Unit.ANY) else "number"


def read(kind: Kind) -> str:
    """Gives an expression that makes a `Result` of the kind from `value`."""
    match kind:
        case _ if kind in NAME_LISTS:
            return "value.names()"
        case Maybe(inner):
            return f"value.unless_off(|value| {read(inner)})"
        case ListOf(inner):
            return f"value.list(|value| {read(inner)})"
        case Table(name):
            return f"{name}::read_new(value, reader)"
        case Asset("mesh" | "material" | "class" as sort):
            return f"reader.{sort}(value)"
        case Asset() | Whole("u64"):
            return "value.long_id()"
        case Whole(type):
            return "value.count()" if type == "u32" else "value.signed()"
        case Number():
            return f"value.{reader_of(kind)}()"
        case Interval(part):
            return f"value.interval(Value::{reader_of(part)})"
        case Vector(is_plan=True):
            return "value.plan_size()"
        case Vector(part, size, is_scale):
            method = "scale" if is_scale else "lengths" if part.unit is Unit.LENGTH else "direction"
            return f"value.{'profile_' if size == 2 else ''}{method}()"
        case Text(is_free, _, can_be_off):
            return f"value.{'free_text' if is_free else 'text_or_off' if can_be_off else 'text'}().map(str::to_owned)"
        case ByHand(name):
            return f"value.{snake(name)}()"
    return "value.boolean()" if isinstance(kind, Flag) else "value.word()"


def arm(path: tuple[Setting, ...]) -> str:
    setting = path[-1]
    steps = [step.core_path + ".get_or_insert_default()" * isinstance(step.kind, Maybe) for step in path[:-1]]
    target = ".".join(["self", *steps, setting.core_path])
    match setting.kind:
        case _ if setting.is_read_by_hand:
            return ""
        # Tables merge key by key with what a preset has given.
        case Table() | ByHand("Rotation"):
            action = f"{target}.read(value, reader)?"
        case Maybe(Table(takes_flag=takes_flag)):
            action = f"read_{'switched' if takes_flag else 'optional'}(&mut {target}, value, reader)?"
        case kind:
            action = f"{target} = {read(kind)}?"
    return f'"{setting.toml_key}" => {action},'


def write(kind: Kind, value: str) -> str:
    """Gives an expression that spells the value, which is a reference."""
    match kind:
        case Maybe(Table(takes_flag=True)):
            return f"{value}.as_ref().map(|table| write_switched(table, writer))"
        case Maybe(inner) if (one := write(inner, "value")) != "value":
            return f"{value}.as_ref().map(|value| {one})"
        case ListOf(Table() | ByHand() as inner):
            return f"each({value}, |value| {write(inner, 'value')})"
        case ListOf(inner) if (one := write(inner, "value")) != "value":
            return f"{value}.iter().map(|value| {one}).collect::<Vec<_>>()"
        case Table() | ByHand("Rotation"):
            return f"{value}.write(writer)"
        case Asset("mesh" | "material" | "class" as sort):
            return f"writer.{sort}({value})"
        case Asset() | Whole("u64"):
            return f"long({value})"
        case Choice():
            return f"{value}.word()"
    return value


def line(setting: Setting) -> str:
    field = f"self.{setting.core_path}"
    if setting.key == "":
        optional = isinstance(setting.kind, Maybe)
        return f"{field}{'.iter().for_each(|own| own' * optional}.write_keys(table, writer){')' * optional};"
    if setting.has_no_key or setting.toml_key == "pieces":
        return f"write_pieces(&{field}, table, writer);" * (not setting.has_no_key)
    text = write(setting.kind, f"(&{field})").replace(f"(&{field}).", f"{field}.").replace(f"(&{field})", f"&{field}")
    statement = f'table.set("{setting.toml_key}", {text});'
    is_always = setting.is_always_written or setting.is_required
    return statement if is_always else f"if {field} != default.{setting.core_path} {{ {statement} }}"


def keys(table: Table) -> str:
    names = [setting.toml_key for setting in table.all_keys()]
    required = [setting.toml_key for setting in table.all_keys() if setting.is_required]
    earlier = "".join(
        f"{it.core_path}: {literal(it.kind, it.format_1)}, " for it in table.settings if it.format_1 is not None
    )
    code = f"""impl Keys for {table.name} {{
        const KEYS: &[&str] = &{json.dumps(names)};
        {f"const REQUIRED: &[&str] = &{json.dumps(required)};" * bool(required)}
        {"const CAN_BE_OFF: bool = true;" * table.can_be_off}\n
        {f"fn of_format_1() -> Self {{ Self {{ {earlier}..Self::default() }} }}{chr(10) * 2}" * bool(earlier)}
        fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {{
            match key {{ {"".join(map(arm, table.keys()))} _ => {{}} }}
            Ok(())
        }}
    }}\n\n"""
    if table not in tables_under(PRESET, LAND, NETWORK, OVERRIDE, SPLINE):
        return code
    code += f"""impl WrittenKeys for {table.name} {{
        fn write_keys(&self, table: &mut Table, writer: &Writer) {{
            let default = Self::default();
            {"".join(map(line, table.settings))}
        }}
    }}\n\n"""
    return code if table.short_forms else f"{code}impl OnlyTable for {table.name} {{}}\n\n"


def files() -> Files:
    tables = [table for table in TABLES if not table.is_core_by_hand and any(table.keys())]
    return {"rust/formats/src/preset/keys/generated.rs": rust("use super::*;\n\n" + "".join(map(keys, tables)))}
