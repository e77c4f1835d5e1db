//! The schema of a shape's steps, which the core declares. settings/generate puts it into the schema of scenes.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};
use splinelay_core::shape::{Form, KINDS, Kind, Parameter, Unit};

fn of_parameter(parameter: &Parameter) -> Value {
    let plain = |number: f64| if number.fract() == 0.0 { json!(number as i64) } else { json!(number) };
    let kind = if parameter.unit == Unit::Count { "integer" } else { "number" };
    let number = json!({ "type": kind, "minimum": plain(parameter.least), "maximum": plain(parameter.most) });
    let mut forms = match parameter.unit {
        Unit::Flag => vec![json!({ "type": "boolean" })],
        Unit::Length => vec![number, json!({ "$ref": "#/definitions/LengthWithUnit" })],
        _ => vec![number],
    };
    let value = |&number: &f64| if parameter.unit == Unit::Flag { json!(number != 0.0) } else { plain(number) };
    let mut default: Value = parameter.default.iter().map(value).collect();
    match parameter.form {
        Form::One => default = default[0].take(),
        _ => forms.push(json!({ "type": "array", "items": { "anyOf": forms.clone() } })),
    }
    json!({ "description": parameter.description(), "default": default, "anyOf": forms })
}

fn of_kind(kind: &Kind) -> Value {
    let enabled = json!({ "description": "With `false` the step is passed over.", "default": true, "type": "boolean" });
    let mut keys = Map::from_iter([("kind".into(), json!({ "const": kind.name() })), ("enabled".into(), enabled)]);
    keys.extend(kind.parameters.iter().map(|parameter| (parameter.name().to_owned(), of_parameter(parameter))));
    json!({
        "description": kind.description(),
        "type": "object",
        "properties": keys,
        "required": ["kind"],
        "additionalProperties": false,
    })
}

#[test]
fn the_schema_of_steps_is_current() {
    let kinds: Vec<_> = KINDS.iter().map(|kind| of_kind(kind).to_string()).collect();
    let fresh = format!("{{\"anyOf\": [\n{}\n]}}\n", kinds.join(",\n"));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../settings/shape_steps.json");
    if std::env::var_os("SPLINELAY_UPDATE").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == fresh, "renew it: SPLINELAY_UPDATE=1 cargo test --workspace --lib schema_of_steps");
}
