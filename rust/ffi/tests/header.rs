//! The committed header is what cbindgen makes from the source.

use std::path::Path;

/// cbindgen lists all constants after all types. Readers want each enum's values under its typedef.
fn with_values_under_their_types(bindings: &cbindgen::Bindings) -> String {
    let mut bytes = Vec::new();
    bindings.write(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    let mut entries: Vec<String> = text.split("\n\n").map(str::to_owned).collect();
    for constant in &bindings.constants {
        let Some(path) = constant.ty.get_root_path() else { continue };
        let find = |entries: &[String], line: String| entries.iter().position(|entry| entry.contains(&line)).unwrap();
        let value = entries.remove(find(&entries, format!("#define {} ", constant.export_name)));
        let typedef = find(&entries, format!("typedef uint32_t {};", path.name()));
        entries[typedef] += &format!("\n{value}");
    }
    entries.join("\n\n")
}

#[test]
fn header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate().unwrap();
    let fresh = with_values_under_their_types(&bindings);

    let path = root.join("../../include/splinelay.h");
    if std::env::var_os("SPLINELAY_UPDATE").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == fresh, "include/splinelay.h is stale: run this test with SPLINELAY_UPDATE=1");
}
