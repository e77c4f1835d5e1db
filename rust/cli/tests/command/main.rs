//! The command, run as a user runs it.

mod artists;
mod as_saved;
mod bake;
mod cells;
mod collision;
mod errors;
mod export;
mod heightmaps;
mod import;
mod layout;
mod maps;
mod new;
mod osm;
mod outputs;
mod preview;
mod private_files;
mod routes;
mod scenes;
mod shapes;
mod splines;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// Lines 1 to 5 of most scenes here: a straight spline of 9 m, and a mesh of 2 m.
const STRAIGHT: &str = r#"[meshes.slab]
box = [200, 50, 20]
slots = ["top", "sides"]
[[splines]]
points = [[0, 0, 0], [900, 0, 0]]
"#;

/// A scratch folder with a `scene.toml`, in which the command runs.
struct Project(tempfile::TempDir);

impl Project {
    fn new(scene: impl AsRef<[u8]>) -> Self {
        let project = Self(tempfile::Builder::new().prefix("přívodní šňůra").tempdir().unwrap());
        project.write("scene.toml", scene);
        project
    }

    /// [`STRAIGHT`], with one layer of its mesh whose further settings start on line 8.
    fn with_layer(settings: &str) -> Self {
        Self::new(format!("{STRAIGHT}[[splines.layers]]\nmesh = \"slab\"\n{settings}"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_splinelay"));
        command.current_dir(self.0.path()).args(line.split(' '));
        command
    }

    /// Checks the exit status, and returns standard output and standard error.
    fn run(&self, line: &str, expected: i32) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(expected), "{line}: {err}");
        (out, err)
    }

    fn report(&self) -> Value {
        serde_json::from_str(&self.run("layout scene.toml", 0).0).unwrap()
    }

    /// The first line of the error from `layout`.
    fn error(&self) -> String {
        let (out, err) = self.run("layout scene.toml", 1);
        assert_eq!(out, "");
        err.lines().next().unwrap().trim_start_matches("error: ").to_owned()
    }

    /// Adds the files that `kit/make.py` made with artists' tools.
    fn with_kit(self) -> Self {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/kit")).unwrap() {
            let path = entry.unwrap().path();
            self.write(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        }
        self
    }

    /// The code and the message of each warning in the report.
    fn warnings(&self) -> Vec<String> {
        let text = |warning: &Value, key: &str| warning[key].as_str().unwrap().to_owned();
        let line = |warning: &Value| format!("{}: {}", text(warning, "code"), text(warning, "message"));
        self.report()["warnings"].as_array().unwrap().iter().map(line).collect()
    }

    /// Adds the examples' scenes, styles and meshes.
    fn with_examples(self) -> Self {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
        for folder in ["", "styles/", "meshes/"] {
            for entry in fs::read_dir(examples.join(folder)).unwrap().map(Result::unwrap) {
                if entry.path().is_file() {
                    self.write(&format!("{folder}{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
                }
            }
        }
        self
    }
}

/// One number of each item in a JSON list, rounded to a hundredth.
fn column(list: &Value, pointer: &str) -> Vec<f64> {
    let number = |item: &Value| item.pointer(pointer).unwrap().as_f64().unwrap();
    list.as_array().unwrap().iter().map(|item| (number(item) * 100.0).round() / 100.0).collect()
}
