//! The committed header is what cbindgen makes from the source, arranged by topic.

use std::collections::BTreeMap;
use std::path::Path;

/// Each heading, and the files in `src` whose items stand under it.
const TOPICS: [(&str, &str); 23] = [
    ("Basics", "status warning math"),
    ("Worlds", "world allocator hooks"),
    ("Meshes", "mesh/parts mesh/mod"),
    ("Ranges, zones and channels", "style/range style/generated/zones"),
    ("Layers and actor rows", "style/values style/generated/layers"),
    ("Lofts", "style/generated/lofts"),
    ("Fills", "style/generated/fills"),
    ("Roads", "style/generated/roads"),
    ("Following and shaping the ground", "style/generated/land"),
    ("Splines", "point spline/mod style/generated/splines spline/style"),
    ("Levels", "level/mod level/rebuild"),
    ("Terrain", "level/terrain"),
    ("Junctions, lanes and attachments", "level/roads level/blocks"),
    ("Layouts", "layout/mod layout/groups layout/changes layout/warnings layout/zones"),
    ("Queries for each frame", "layout/queries"),
    ("Geometry", "geometry/mod geometry/buffers"),
    ("Lightmap UVs and LODs", "geometry/static_mesh"),
    ("Collision and rays", "collision/hulls collision/rays"),
    ("Far billboards", "far/atlas far/cells"),
    ("Shapes", "shape/steps shape/mod shape/clipboard"),
    ("Presets", "preset/mod preset/read preset/assets preset/inheritance"),
    ("Scenes", "scene/parts scene/mod scene/read scene/load"),
    ("Patches and maps", "patch/mod patch/map"),
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn our_names(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| word.len() > "splinelay".len() && word.to_lowercase().starts_with("splinelay"))
}

fn code(entry: &str) -> impl Iterator<Item = &str> {
    entry.lines().filter(|line| !line.trim_start().starts_with("//"))
}

/// SplinelayPointType is SPLINELAY_POINT_TYPE.
fn in_capitals(name: &str) -> String {
    let parts = name.char_indices().map(|(i, c)| if i > 0 && c.is_uppercase() { format!("_{c}") } else { c.into() });
    parts.collect::<String>().to_uppercase()
}

/// The name that an entry of the header declares.
fn declared(entry: &str) -> Option<&str> {
    let line = code(entry).find(|line| !line.starts_with(' ') && our_names(line).next().is_some())?;
    let function = our_names(line).find(|name| name.starts_with("splinelay_"));
    function.or(our_names(line).next())
}

/// cbindgen's entries by name, with each enum's values under its typedef and each `_init` under its struct.
fn entries(bindings: &cbindgen::Bindings) -> BTreeMap<String, String> {
    let mut bytes = Vec::new();
    bindings.write(&mut bytes);
    let text = String::from_utf8(bytes).unwrap().replace(" 4294967295\n", " 4294967295u\n");
    let named = text.split("\n\n").filter_map(|entry| Some(with_tag(declared(entry)?, entry)));
    let mut entries: BTreeMap<_, _> = named.collect();
    let mut attach = |name: &str, owner: &str| {
        let entry = entries.remove(name).unwrap();
        *entries.get_mut(owner).unwrap() += &format!("\n{entry}");
    };
    for constant in &bindings.constants {
        let (name, Some(owner)) = (&constant.export_name, constant.ty.get_root_path()) else { continue };
        assert!(name.starts_with(&(in_capitals(owner.name()) + "_")), "{name} does not start with its type's name");
        attach(name, owner.name());
    }
    for function in &bindings.functions {
        let name = function.path.name();
        if name.ends_with("_init") {
            let owner = function.args[0].ty.get_root_path().unwrap();
            assert_eq!(name.to_uppercase(), in_capitals(owner.name()) + "_INIT");
            attach(name, owner.name());
        } else {
            assert!(name.ends_with("_free") || !function.documentation.doc_comment.is_empty(), "{name} has no comment");
        }
    }
    entries
}

/// The public items of some files, in their order.
fn names_in(files: &str) -> Vec<String> {
    let read = |file| std::fs::read_to_string(root().join(format!("src/{file}.rs"))).unwrap();
    let source: String = files.split_whitespace().map(read).collect();
    let items = source.lines().filter(|line| line.starts_with("pub "));
    items.filter_map(|line| our_names(line).next()).map(str::to_owned).collect()
}

/// Moves an entry into the header, after the types that it needs.
fn place(name: &str, entries: &mut BTreeMap<String, String>, header: &mut String) {
    let Some(entry) = entries.remove(name) else { return };
    code(&entry).flat_map(our_names).for_each(|needed| place(needed, entries, header));
    *header += &format!("\n{entry}\n");
}

/// cbindgen's plain style spells each use without `struct`, but leaves the tag off too, which forward declarations need.
fn with_tag(name: &str, entry: &str) -> (String, String) {
    (name.to_owned(), entry.trim().replace("typedef struct {", &format!("typedef struct {name} {{")))
}

/// Each field has its own comment, but for those whose names say it all.
fn check_fields_have_comments(name: &str, entry: &str) {
    let inside = entry.lines().skip_while(|line| !line.ends_with('{')).take_while(|line| !line.starts_with('}'));
    for (above, line) in inside.clone().zip(inside.skip(1)).filter(|(_, line)| line.ends_with(';')) {
        let field = line.trim_end_matches(';').rsplit([' ', '*']).next().unwrap();
        let is_plain = ["size", "x", "y", "z", "w"].contains(&field) || field.starts_with("reserved");
        let is_described = [above, line].iter().any(|line| line.trim_start().starts_with("//"));
        assert!(is_plain || is_described || above.ends_with(','), "{name}.{field} has no comment");
    }
}

fn body(mut entries: BTreeMap<String, String>) -> String {
    entries.iter().for_each(|(name, entry)| check_fields_have_comments(name, entry));
    let heading = |title: &str| format!("\n// {:-<117}\n", format!("---- {title} "));
    let topics = TOPICS.map(|(title, files)| (title, names_in(files)));
    let mut header = heading("Objects");
    for name in topics.iter().flat_map(|(_, names)| names) {
        if entries.get(name).is_some_and(|entry| entry.ends_with(&format!("typedef struct {name} {name};"))) {
            place(name, &mut entries, &mut header);
        }
    }
    for (title, names) in &topics {
        header += &heading(title);
        names.iter().for_each(|name| place(name, &mut entries, &mut header));
    }
    assert!(entries.is_empty(), "no topic has {:?}", entries.keys());
    header
}

#[test]
fn header_is_current() {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root().join("src/lib.rs")).generate().unwrap();
    let contents = TOPICS.chunks(5).map(|row| row.iter().map(|(title, _)| *title).collect::<Vec<_>>().join("; "));
    let fresh = include_str!("../splinelay.h.in")
        .replace("\r\n", "\n")
        .replace("@CONTENTS@", &contents.collect::<Vec<_>>().join(";\n//          "))
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
        .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
        .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
        .replace("@BODY@", &body(entries(&bindings)));

    let path = root().join("../../include/splinelay.h");
    if std::env::var_os("SPLINELAY_UPDATE").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == fresh, "include/splinelay.h is stale: run this test with SPLINELAY_UPDATE=1");
}
