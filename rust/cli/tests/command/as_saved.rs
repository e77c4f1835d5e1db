//! Every kind of text file, as editors, exporters and other systems save it.

use crate::Project;

/// Each sample has an accent in a comment, and `NAME` where it names something.
struct Sample {
    file: &'static str,
    text: &'static str,
    command: &'static str,
    /// Where it says that a name is not UTF-8, and whether it goes on.
    misread: (&'static str, bool),
}

const USER_OF_PRESET: &str = "[[splines]]\npoints = [[0, 0, 0], [900, 0, 0]]\npreset = 'a.toml'";

const SAMPLES: [Sample; 6] = [
    Sample {
        file: "a.toml",
        text: "# é\n[[splines]]\nname = 'NAME'\npoints = [[0, 0, 0], ['9m', 0, 0]]\n",
        command: "layout a.toml",
        misread: ("a.toml:3: splines[0].name: ", false),
    },
    Sample {
        file: "a.toml",
        text: "# é\n[[actors]]\nclass = 'NAME'\nstep = 400\n",
        command: "layout scene.toml",
        misread: ("a.toml:3: actors[0].class: ", false),
    },
    Sample {
        file: "a.OBJ",
        text: "# é\no NAME\nv 0 0 0\nv 1.5 0 2\nl 1 2\n",
        command: "import a.OBJ",
        misread: ("a.OBJ:5: l: the spline's name ", true),
    },
    Sample {
        file: "a.Spline.BLK",
        text: "// é\nloft {\nmatName:t=NAME\nshape { pt:p2=-1, 0; pt:p2=1, 0 }\n}\n",
        command: "import a.Spline.BLK",
        misread: ("a.Spline.BLK:3:1: loft[0].matName: ", false),
    },
    Sample {
        file: "a.MAP",
        text: "// é\n{ {\npatchDef2 { NAME ( 3 3 0 0 0 ) (\n( ( 0 0 0 0 0 ) ( 0 1 0 0 0 ) ( 0 2 0 0 0 ) )\n\
            ( ( 1 0 0 0 0 ) ( 1 1 0 0 0 ) ( 1 2 0 0 0 ) )\n( ( 2 0 0 0 0 ) ( 2 1 0 0 0 ) ( 2 2 0 0 0 ) )\n) } } }\n",
        command: "layout a.MAP",
        misread: ("a.MAP:3:1: the texture's name ", true),
    },
    Sample {
        file: "a.txt",
        text: "é\nBegin Object Name=\"NAME\"\n\
            SplineCurves=(Position=(Points=((InterpMode=CIM_CurveAuto),(InVal=1,OutVal=(X=300,Y=4,Z=0)))))\nEnd Object\n",
        command: "import a.txt",
        misread: ("a.txt:2: the spline's name ", true),
    },
];

impl Sample {
    fn run(&self, bytes: impl AsRef<[u8]>, status: i32) -> (String, String) {
        let project = Project::new(USER_OF_PRESET);
        project.write(self.file, bytes);
        project.run(self.command, status)
    }

    fn naming(&self, name: &str) -> String {
        self.text.replace("NAME", name)
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

#[test]
fn encodings_line_ends_and_spacing_change_nothing() {
    for sample in SAMPLES {
        let (text, is_toml) = (sample.naming("forêt"), sample.file.ends_with("toml"));
        let (expected, marked) = (sample.run(&text, 0), format!("\u{feff}{text}"));
        assert!(expected.0.contains("forêt") && expected.1.is_empty(), "{expected:?}");
        let mut forms = vec![utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()];
        forms.extend([text.replace(' ', "\t"), text.trim_end().to_owned()].map(Vec::from));
        // TOML forbids a lone CR.
        let line_ends = ["\r\n", " \t\n", "\n  "].into_iter().chain((!is_toml).then_some("\r"));
        forms.extend(line_ends.map(|end| text.replace('\n', end).into()));
        for form in forms {
            assert_eq!(sample.run(form, 0), expected);
        }
    }
}

#[test]
fn keywords_of_exported_formats_may_be_in_capitals() {
    for sample in SAMPLES.iter().filter(|sample| ["a.OBJ", "a.MAP", "a.txt"].contains(&sample.file)) {
        assert_eq!(sample.run(sample.text.to_uppercase(), 0), sample.run(sample.text, 0));
    }
}

#[test]
fn a_code_page_is_harmless_in_a_comment_and_reported_in_a_name() {
    for sample in SAMPLES {
        assert_eq!(sample.run(windows_1252(sample.text), 0), sample.run(sample.text, 0));
        let (place, goes_on) = sample.misread;
        let (_, said) = sample.run(windows_1252(&sample.naming("forêt")), i32::from(!goes_on));
        assert!(said.contains(&format!("{place}is not UTF-8; save the file as UTF-8")), "{said}");
    }
}

#[test]
fn utf16_without_its_mark_is_named_as_the_cause() {
    for sample in SAMPLES {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let (_, said) = sample.run(utf16(sample.text, order), 1);
            assert!(said.contains("UTF-16 without a byte order mark"), "{said}");
        }
    }
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let project = Project::new("");
        project.write("a.blk", ["a:i=1", "", "b:i=x", "c:i=1"].join(end));
        let (_, said) = project.run("import a.blk", 1);
        assert!(said.starts_with("error: a.blk:3:5: ") && said.contains("3 | b:i=x\n"), "{said}");
    }
}

#[test]
fn a_path_from_windows_finds_its_file() {
    let project = Project::new("meshes.a.file = 'Kit d’été\\MODÈLES\\..\\Modèles\\post 1.obj'");
    project.write("kit d’été/modèles/Post 1.OBJ", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3");
    assert_eq!(project.report()["meshes"][0]["bounds"]["max"][0], 200.0);

    // In double quotes, `\t` is a tab.
    let error = Project::new("meshes.a.file = \"kit\\tree.obj\"").error();
    assert!(error.ends_with("; write paths with / or between single quotes"), "{error}");
}
