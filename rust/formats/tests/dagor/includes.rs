use std::fs;
use std::path::Path;

use splinelay_formats::dagor::Class;
use splinelay_formats::dagor::blk::Blk;
use splinelay_formats::{IncludeFolders, Inputs};

use crate::grammar::outline;
use crate::{assert_refused, host};

const OUTSIDE: &str = "it lies outside";

fn from_host(name: &str, text: &str, files: &[(&str, &str)]) -> Result<String, String> {
    let parsed = Blk::parse(Path::new(name), text.as_bytes(), &mut host(name, files));
    parsed.map(|blk| outline(&blk.root)).map_err(|error| error.to_string())
}

#[test]
fn includes_are_spliced_in_from_beside_the_root_and_mounts() {
    let files = [
        ("styles/parts/a.blk", "a:i=1; INCLUDE '..\\..\\common.blk'"),
        ("common.blk", "c:i=2"),
        ("%game/x/m.blk", "include ../n.blk"),
        ("%game/n.blk", "'@override:c':i=3"),
    ];
    let text = "b{ include ./parts/a.blk }\ninclude \"#/common.blk\"; include %game/x/m.blk // last";
    assert_eq!(from_host("styles/road.blk", text, &files).unwrap(), "c=3 b{a=1 c=2}");
    assert_refused(from_host("a.blk", "include b.blk", &[("b.blk", "\n x:i=y")]), "b.blk:2:6: expected a whole");
    assert_refused(from_host("a.blk", "\ninclude b.blk", &[]), "a.blk:2:1: cannot include `b.blk`: no b.blk");
}

#[test]
fn a_host_is_never_asked_for_a_path_outside_its_root() {
    for written in ["../../a", "/a", "\\a", "C:/a", "#../a", "%game/../a", "a/../../../a", ".. /a"] {
        assert_refused(from_host("styles/road.blk", &format!("include '{written}'"), &[]), OUTSIDE);
    }
    for folder in ["res://styles/", "/game/styles/", "C:\\styles\\", "../styles/"] {
        let (name, part, other) = (format!("{folder}road.blk"), format!("{folder}parts/a"), format!("{folder}b"));
        assert_eq!(from_host(&name, "include parts/a", &[(&part, "include ../b"), (&other, "b:i=1")]).unwrap(), "b=1");
        assert_refused(from_host(&name, "include ../a", &[]), OUTSIDE);
    }
}

#[test]
fn cycles_chains_and_bombs_are_refused() {
    let cycle = [("a", "include b"), ("b", "include ./a")];
    assert_refused(from_host("a", "include b", &cycle), "b:1:1: cannot include `./a`: that makes a cycle: a → b → a");
    for (depth, copies, wanted) in [(40, 1, "nested more than 32 deep"), (30, 2, "more than 1000 includes")] {
        let text = |level: usize| format!("include {}\n", level + 1).repeat(if level < depth { copies } else { 0 });
        let owned: Vec<_> = (0..=depth).map(|level| (level.to_string(), text(level))).collect();
        let files: Vec<_> = owned.iter().map(|(name, text)| (&**name, &**text)).collect();
        assert_refused(from_host("a", "include 0", &files), wanted);
    }
    let large = " ".repeat(1 << 20);
    assert_refused(
        from_host("a", &"include b\n".repeat(20), &[("b", &large)]),
        "a:16:1: cannot include `b`: it brings",
    );
}

#[test]
fn on_disk_only_the_named_folders_are_read() {
    let scratch = tempfile::tempdir().unwrap();
    let (game, styles, other) =
        (scratch.path().join("game"), scratch.path().join("game/styles"), scratch.path().join("other"));
    for (folder, width) in [(&styles, 1), (&game, 2), (&other, 3)] {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("w.blk"), format!("sweepWidth:r={width}")).unwrap();
    }
    let width = |written: &str, folders: &IncludeFolders| {
        fs::write(styles.join("a.blk"), format!("include '{written}'")).unwrap();
        let class = Class::open(&styles.join("a.blk"), &mut Inputs::new(folders.clone()));
        class.map(|class| class.clearing.width / 100.0).map_err(|error| error.to_string())
    };
    let none = IncludeFolders::default();
    let named = IncludeFolders { roots: vec![game], mounts: vec![("m".to_owned(), other.clone())] };
    let absolute = other.join("w.blk").display().to_string();

    assert_eq!(width("../styles/w.blk", &none), Ok(1.0));
    for written in ["../w.blk", "../missing.blk", "missing/../../w.blk", &absolute] {
        assert_refused(width(written, &none), OUTSIDE);
    }
    assert_refused(width("missing.blk", &none), "missing.blk: cannot be read");
    assert_refused(width("#w.blk", &none), "--include-root");
    assert_refused(width("%m/w.blk", &none), "--mount m=FOLDER");
    assert_refused(width("../styles/a.blk", &none), "cycle");
    assert_eq!(
        ["../w.blk", "#/w.blk", "%m/w.blk", &absolute].map(|written| width(written, &named).unwrap()),
        [2.0, 2.0, 3.0, 3.0]
    );
    assert_refused(width("%m/../w.blk", &named), OUTSIDE);

    #[cfg(unix)]
    for (link, target, written) in [("file", other.join("w.blk"), "file"), ("folder", other, "folder/w.blk")] {
        std::os::unix::fs::symlink(target, styles.join(link)).unwrap();
        assert_refused(width(written, &none), OUTSIDE);
        assert_eq!(width(written, &named), Ok(3.0));
    }
}
