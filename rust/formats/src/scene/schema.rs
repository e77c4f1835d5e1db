//! Makes the JSON Schemas in schema/ by asking the reader itself, so that there is no second list of keys to keep.
//!
//! It tries a sample of each kind of value at each key. A table tells its keys by refusing one, and a choice its words.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use splinelay_core::Serial;
use splinelay_core::shape::{Form, KINDS, Parameter, Unit};

use super::{Scene, SceneOptions};
use crate::Inputs;
use crate::preset::document::LAST_REFUSAL;

const NUMBER: &str = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?";
/// No table has this key, and no choice this word.
const UNKNOWN: &str = "zzz";
/// In a path, the one item of a list.
const ITEM: &str = "[0]";

/// The reader found the wrong kind of value at `key`. `known` are the keys or words that it would have taken.
struct Refusal {
    key: String,
    known: Vec<String>,
}

struct Prober {
    folder: PathBuf,
    definitions: Map<String, Value>,
    /// Tables with the same keys are one definition.
    names: BTreeMap<Vec<String>, String>,
}

/// What a table needs besides `key` before the reader looks at that.
fn companions(table: &[&str], key: &str) -> Vec<&'static str> {
    let needed: &[&str] = match (table, key) {
        (["ground"], "file" | "node" | "scale") => &["file = 'ground.obj'"],
        (["ground"], _) => &["heightmap = 'ground.r16'", "size = 1", "height_range = [0, 1]"],
        ([.., "overrides", ITEM], "materials") => &["layer = 0"],
        _ => &[],
    };
    needed.iter().copied().filter(|line| !line.starts_with(&format!("{key} "))).collect()
}

fn any_of(mut forms: Vec<Value>) -> Value {
    if forms.len() == 1 { forms.remove(0) } else { json!({ "anyOf": forms }) }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn table_of(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

impl Prober {
    fn open(&self, text: &str) -> Option<Refusal> {
        let path = self.folder.join("scene.toml");
        fs::write(&path, text).unwrap();
        let error = Scene::open(&path, &SceneOptions::default(), &mut Inputs::default(), &Serial).err()?;
        let (message, known) = LAST_REFUSAL.take();
        (message == error.message).then_some(Refusal { key: error.key, known })
    }

    fn refusal(&self, path: &[&str], sample: &str) -> Option<Refusal> {
        self.open(&(0..path.len()).rev().fold(sample.to_owned(), |inner, depth| {
            let members = [&*format!("{} = {inner}", path[depth])]
                .into_iter()
                .chain(companions(&path[..depth], path[depth]))
                .map(str::to_owned)
                .collect::<Vec<_>>();
            match path[depth] {
                ITEM => format!("[{inner}]"),
                _ if depth == 0 => members.join("\n"),
                _ => format!("{{ {} }}", members.join(", ")),
            }
        }))
    }

    /// The forms of a single value. `wrap` puts a sample where it belongs.
    fn scalars(&self, path: &[&str], wrap: impl Fn(&str) -> String) -> Vec<Value> {
        let takes = |sample: &str| self.refusal(path, &wrap(sample)).is_none();
        let mut forms = Vec::new();
        forms.extend(match (takes("true"), takes("false")) {
            (true, _) => Some(json!({ "type": "boolean" })),
            (false, is_off) => is_off.then(|| json!({ "const": false })),
        });
        if takes("'1m'") && !takes("'ground.r16'") {
            forms.push(reference("length"));
        } else if takes("1") {
            forms.push(json!({ "type": if takes("0.5") { "number" } else { "integer" } }));
        }
        if takes("'ground.r16'") {
            forms.push(json!({ "type": "string" }));
            return forms;
        }
        let words = self.refusal(path, &wrap(&format!("'{UNKNOWN}'"))).map(|refusal| refusal.known).unwrap_or_default();
        forms.extend((!words.is_empty()).then(|| json!({ "enum": words })));
        let patterns = [
            ("'40%'", format!(r"^\s*{NUMBER}\s*%\s*$")),
            ("'#aabbcc'", "^#[0-9a-fA-F]{6}$".to_owned()),
            ("'77'", "^[0-9]+$".to_owned()),
            ("'a'", "^.$".to_owned()),
            ("'distance'", "^distance$".to_owned()),
        ];
        let taken = patterns.into_iter().filter(|(sample, _)| takes(sample));
        forms.extend(taken.map(|(_, pattern)| json!({ "type": "string", "pattern": pattern })));
        forms
    }

    fn describe(&mut self, path: &[&str]) -> Value {
        assert!(path.len() < 12, "the reader takes anything at {path:?}");
        if path == ["splines", ITEM, "shape"] {
            return json!({ "anyOf": [reference("step"), { "type": "array", "items": reference("step") }] });
        }
        let mut forms = self.scalars(path, str::to_owned);
        if self.refusal(path, "[]").is_none() {
            forms.push(json!({ "type": "array", "items": self.describe(&[path, &[ITEM]].concat()) }));
        } else {
            let repeated = |sample: &str, count| format!("[{}]", vec![sample; count].join(", "));
            let counts: Vec<_> = (2..=4).filter(|&count| self.refusal(path, &repeated("1", count)).is_none()).collect();
            if let (Some(&least), Some(most)) = (counts.first(), counts.last()) {
                let items = any_of(self.scalars(path, |sample| repeated(sample, least)));
                forms.push(json!({ "type": "array", "items": items, "minItems": least, "maxItems": most }));
            }
        }
        match self.refusal(path, &format!("{{ {UNKNOWN} = 1 }}")) {
            Some(Refusal { key, .. }) if key == path.join(".").replace(".[", "[") => {}
            Some(Refusal { known, .. }) if !known.is_empty() => forms.push(self.define(path, known)),
            _ => forms
                .push(json!({ "type": "object", "additionalProperties": self.describe(&[path, &[UNKNOWN]].concat()) })),
        }
        assert!(!forms.is_empty(), "no sample suits {path:?}");
        any_of(forms)
    }

    fn properties(&mut self, path: &[&str], keys: &[String]) -> Map<String, Value> {
        keys.iter().map(|key| (key.clone(), self.describe(&[path, &[key]].concat()))).collect()
    }

    fn define(&mut self, path: &[&str], keys: Vec<String>) -> Value {
        if !self.names.contains_key(&keys) {
            let steps: Vec<_> = path.iter().copied().filter(|step| ![ITEM, UNKNOWN].contains(step)).collect();
            let mut name = steps[usize::from(steps.len() > 1 && steps[0] == "splines")..].join(".");
            let table = table_of(self.properties(path, &keys));
            // A zone is a list of tables of one kind, or a table of another.
            while self.definitions.contains_key(&name) {
                name += ".table";
            }
            self.definitions.insert(name.clone(), table);
            self.names.insert(keys.clone(), name);
        }
        reference(&self.names[&keys])
    }
}

/// A shape's steps are tables of the core's own.
fn step() -> Value {
    let parameter = |parameter: &Parameter| {
        let one = match parameter.unit {
            Unit::Flag => json!({ "type": "boolean" }),
            Unit::Length => reference("length"),
            _ => json!({ "type": "number" }),
        };
        let list = (parameter.form != Form::One).then(|| json!({ "type": "array", "items": one }));
        let forms: Vec<_> = [one].into_iter().chain(list).collect();
        (parameter.name().to_owned(), json!({ "description": parameter.description(), "anyOf": forms }))
    };
    let kinds = KINDS.iter().map(|kind| {
        let own = [("kind".into(), json!({ "const": kind.name() })), ("enabled".into(), json!({ "type": "boolean" }))];
        let mut table = table_of(own.into_iter().chain(kind.parameters.iter().map(parameter)).collect());
        (table["description"], table["required"]) = (kind.description().into(), json!(["kind"]));
        table
    });
    any_of(kinds.collect())
}

/// One line for each key of each table.
fn print(value: &Value, depth: usize) -> String {
    let is_open = |members: &&Map<_, _>| {
        depth < 2 || members.contains_key("properties") || (depth == 3 && members.values().all(Value::is_object))
    };
    let Some(members) = value.as_object().filter(is_open) else { return value.to_string() };
    let indent = "  ".repeat(depth);
    let lines: Vec<_> =
        members.iter().map(|(key, member)| format!("{indent}  {}: {}", json!(key), print(member, depth + 1))).collect();
    format!("{{\n{}\n{indent}}}", lines.join(",\n"))
}

#[test]
fn the_committed_schemas_are_current() {
    let folder = tempfile::tempdir().unwrap();
    let files =
        [("ground.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3"), ("ground.r16", "12345678"), ("preset.toml", "zzz = 1")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let with_unit = json!({ "type": "string", "pattern": format!(r"^\s*{NUMBER}\s*(mm|cm|m|km)\s*$") });
    let length = json!({ "description": "Centimetres, or a string such as \"1.5m\"", "anyOf": [{ "type": "number" }, with_unit] });
    let definitions = [("length".to_owned(), length), ("step".to_owned(), step())].into_iter().collect();
    let mut prober = Prober { folder: folder.path().to_owned(), definitions, names: BTreeMap::new() };

    let scene = prober.properties(&[], &prober.open("zzz = 1").unwrap().known);
    // Each of a preset's keys means what it does in a scene, or else in a spline.
    let meaning = |key: String| {
        let meaning = scene.get(&key).unwrap_or_else(|| &prober.definitions["splines"]["properties"][&key]).clone();
        (key, meaning)
    };
    let preset =
        prober.open("splines = [{ preset = 'preset.toml' }]").unwrap().known.into_iter().map(meaning).collect();
    for (name, properties) in [("scene", scene.clone()), ("preset", preset)] {
        let mut schema =
            json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": format!("Splinelay {name}") });
        schema.as_object_mut().unwrap().append(table_of(properties).as_object_mut().unwrap());
        schema["definitions"] = prober.definitions.clone().into();
        let (path, text) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../schema/{name}.json")), print(&schema, 0) + "\n");
        if std::env::var_os("SPLINELAY_UPDATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(committed == text, "renew it: SPLINELAY_UPDATE=1 cargo test --workspace --lib schemas");
    }
}
