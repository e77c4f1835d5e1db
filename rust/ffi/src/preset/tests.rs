use std::ffi::CStr;
use std::ptr::null_mut;

use super::read::{SplinelayPresetReadDef, splinelay_preset_read};
use super::*;
use splinelay_formats::preset::{Disabled, Owner};
use std::path::Path;

/// Every key, none with its default, and each on a line that may be left out.
const EVERYTHING: &str = include_str!("../../../../tests/schema/everything.preset.toml");

fn parse(text: &str) -> Preset {
    Preset::parse(Path::new("a.toml"), text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The style of `other`, with the meshes and handles that `preset` has for the same names.
fn in_terms_of(preset: &Preset, other: &Preset) -> Style {
    let own_mesh = |named: &NamedMesh| {
        let own = preset.meshes.iter().find(|own| own.name == named.name).unwrap();
        assert_eq!(own.source, named.source);
        own.mesh.clone()
    };
    let own_handles = |own: &[(String, Handle)], others: &[(String, Handle)]| -> Vec<Handle> {
        others.iter().map(|(name, _)| own.iter().find(|(known, _)| known == name).unwrap().1).collect()
    };
    let mut assets = assets::Listed {
        meshes: other.meshes.iter().map(own_mesh).collect(),
        materials: own_handles(&preset.materials, &other.materials),
        classes: own_handles(&preset.classes, &other.classes),
    };
    other.style_with(&mut assets).unwrap()
}

#[test]
fn every_setting_survives_the_structs_and_the_text() {
    let mut laid_out = 0;
    for round in 0..200_u64 {
        let is_kept = |(n, line): &(usize, &str)| {
            round == 0 || line.starts_with('[') || splinelay_core::id_from_name(&format!("{round} {n}")) % 8 > round % 7
        };
        let text = EVERYTHING.lines().enumerate().filter(is_kept).map(|(_, line)| line).collect::<Vec<_>>().join("\n");
        // Some subsets are wrong, such as a sequence without its pieces.
        let Ok(preset) =
            Preset::parse(Path::new(""), text.as_bytes()).inspect_err(|error| assert!(round > 0, "{error}"))
        else {
            continue;
        };
        let mut arena = Arena::default();
        // SAFETY: the arena and the preset outlive the call.
        let through_c = unsafe { SplinelayPresetDef::from_core(&preset, &mut arena).to_core() }.unwrap();
        assert_eq!(through_c.style, preset.style);
        assert_eq!(in_terms_of(&preset, &parse(&through_c.to_toml().unwrap())), preset.style);
        laid_out += 1;
    }
    assert!(laid_out > 50, "{laid_out}");
}

/// The text of the preset that `make` hands out, or its error.
fn text_of(make: impl FnOnce(*mut *mut SplinelayPreset, *mut SplinelayError) -> SplinelayStatus) -> String {
    // SAFETY: an error is plain bytes, and the preset is freed once, after its text is copied.
    unsafe {
        let (mut preset, mut error) = (null_mut(), std::mem::zeroed::<SplinelayError>());
        let is_made = make(&raw mut preset, &raw mut error) == SPLINELAY_STATUS_OK;
        let text = if is_made { splinelay_preset_text(preset) } else { error.message.as_ptr() };
        let text = CStr::from_ptr(text).to_str().unwrap().to_owned();
        splinelay_preset_free(preset);
        text
    }
}

#[test]
fn a_bad_text_names_its_line_and_key() {
    let cases = [
        ("[[layers]]\nevery = 0", "a.toml:2: layers[0].every: expected 1 or more"),
        ("[[layers]]\nspaceing = 1", "a.toml:2: layers[0].spaceing: unknown key; did you mean `spacing`?"),
        ("meshes.a.scale = 1e9", "a.toml:1: meshes.a.scale: expected a number from"),
        ("preset = \"b.toml\"", "a.toml:1: preset: only a scene's presets may link"),
        ("format = 3", "a.toml:1: format: format 3 is newer"),
        ("", "a.toml: is empty"),
    ];
    let size = size_of::<SplinelayPresetReadDef>() as u32;
    let def = SplinelayPresetReadDef { size, name: c"a.toml".as_ptr(), ..blank() };
    for (text, expected) in cases {
        // SAFETY: the pointers are valid for the call.
        let message = text_of(|preset, error| unsafe {
            splinelay_preset_read(text.as_ptr().cast(), text.len(), &raw const def, preset, error)
        });
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_hosts_settings_become_text_if_all_their_assets_have_names() {
    let (preset, mut arena) = (parse("layers = [{ mesh = \"a b\", materials = [\"\", \"red\"] }]"), Arena::default());
    let def = SplinelayPresetDef::from_core(&preset, &mut arena);
    let text = |def: SplinelayPresetDef| {
        // SAFETY: the arena and the preset outlive the calls.
        text_of(|preset, error| unsafe { splinelay_preset_create(&raw const def, preset, error) })
    };
    assert!(text(def).ends_with("format = 2\n\n[[layers]]\nmesh = \"a b\"\nmaterials = [\"\", \"red\"]\n"));
    assert!(text(SplinelayPresetDef { mesh_count: 0, ..def }).contains("`meshes` does not name"));
    assert!(text(SplinelayPresetDef { material_count: 0, ..def }).contains("`materials` does not name"));
}

#[test]
fn what_would_not_be_read_back_is_not_written() {
    let text = |change: fn(&mut Preset)| {
        let (mut preset, mut arena) = (parse("meshes.a.box = [1, 1, 1]\nactors = [{ class = 'b' }]"), Arena::default());
        change(&mut preset);
        let def = SplinelayPresetDef::from_core(&preset, &mut arena);
        // SAFETY: the arena and the preset outlive the call.
        text_of(|preset, error| unsafe { splinelay_preset_create(&raw const def, preset, error) })
    };
    assert!(text(|preset| preset.style.actors[0].notes = "for\u{fffd}t".into()).contains("notes = \"for\u{fffd}t"));
    assert!(text(|preset| preset.meshes[0].source.box_size = Some(DVec3::new(1.0, -0.0, 1.0))).contains("[1, 0, 1]"));
    assert!(text(|preset| preset.classes[0].0 = "for\u{fffd}t".into()).contains("actors[0].class: is not UTF-8"));
    assert!(text(|preset| preset.meshes[0].source.box_size = Some(DVec3::splat(3e38))).contains("meshes.a.box[0]: "));
}

#[test]
fn a_zero_is_not_taken_for_none() {
    let preset = parse(
        "meshes.a.box = [0, 0, 0]\n\
         zones.a = { radius_below = 0, slope_above = 0, slope_below = 0 }\n\
         lofts = [{ snap_limit = 0, ground.hill_tolerance = 0, cull_distance = 0 }, {}]\n\
         layers = [{ step = 0, cull_distance = 0 }, {}]",
    );
    let mut arena = Arena::default();
    // SAFETY: the arena and the preset outlive the call.
    let through_c = unsafe { SplinelayPresetDef::from_core(&preset, &mut arena).to_core() }.unwrap();
    assert_eq!(through_c.style, preset.style);
    assert_eq!(through_c.to_toml().unwrap(), preset.to_toml().unwrap());
    assert_eq!(through_c.style.lofts.iter().map(|loft| loft.mapping.snap_limit).collect::<Vec<_>>(), [Some(0.0), None]);
}

const EXTRAS: &str = include_str!("../../../../tests/schema/extras.preset.toml");

fn created(def: &SplinelayPresetDef) -> String {
    // SAFETY: the caller keeps what `def` points to.
    text_of(|preset, error| unsafe { splinelay_preset_create(def, preset, error) })
}

#[test]
fn a_preset_of_format_1_is_written_with_that_formats_defaults() {
    let old = r#"format = 1
        meshes = { used = { file = "a.glb", node = "a" }, spare = { file = "a.glb", node = "b" } }
        layers = [{ mesh = "used", ground = true }, { mesh = "used", ground = true, enabled = false }]
        actors = [{ class = "Lamp" }, { class = "Lamp", enabled = false }]"#;
    let preset = Preset::parse(Path::new(""), old.as_bytes()).unwrap();
    let text = created(&SplinelayPresetDef::from_core(&preset, &mut Arena::default()));
    let counts = ["format = 2", "own_origin = false", "follow_slope = false", "turn_upright = false"];
    assert_eq!(counts.map(|line| text.matches(line).count()), [1, 2, 2, 2], "{text}");
}

#[test]
fn what_no_setting_holds_comes_back_too() {
    for (disabled, layer_count) in [(Disabled::LeftOut, 1), (Disabled::Listed, 2)] {
        let preset = Preset::parse_with(Path::new(""), EXTRAS.as_bytes(), disabled).unwrap();
        let mut arena = Arena::default();
        let def = SplinelayPresetDef::from_core(&preset, &mut arena);
        assert_eq!(def.layer_count, layer_count);
        let text = created(&def);
        let lines: Vec<_> = text.lines().collect();
        // A list of several items is written with one on each line.
        for line in EXTRAS.lines().filter(|line| !line.starts_with("profile")) {
            assert!(lines.contains(&line), "{line} is not in\n{text}");
        }
        let names = |text: &str| text.lines().filter(|line| line.starts_with("name")).collect::<String>();
        assert_eq!(names(&text), names(EXTRAS));
        assert_eq!(text.matches("enabled = false").count(), 3);
        assert_eq!(Preset::parse_with(Path::new(""), text.as_bytes(), disabled).unwrap().to_toml().unwrap(), text);

        let laid = in_terms_of(&preset, &preset);
        assert_eq!((laid.lofts.len(), &*laid.layers[0].name, laid.actors.len()), (1, "slabs", 0));
    }
}

#[test]
fn a_hosts_own_settings_win_over_extras_and_bad_extras_are_refused() {
    let text = |change: &dyn Fn(&mut Preset)| {
        let (mut preset, mut arena) = (parse(EXTRAS), Arena::default());
        change(&mut preset);
        created(&SplinelayPresetDef::from_core(&preset, &mut arena))
    };
    let changed = text(&|preset| preset.style.layers[0].user_handle = 5);
    assert!(changed.contains("user_handle = 5") && !changed.contains("user_handle = 12"), "{changed}");
    assert!(text(&|preset| preset.meshes.retain(|named| named.name == "slab")).contains("\"spare part\" = { box"));
    let copied = text(&|preset| {
        preset.style.layers[0].id = 0;
        preset.style.layers.push(preset.style.layers[0].clone());
        preset.extras.insert(Owner::Layer(1), preset.extras[&Owner::Layer(0)].clone());
    });
    assert_eq!((copied.matches("id = 77").count(), copied.matches("wind").count()), (1, 2), "{copied}");

    let cases = [
        (Owner::Preset, "mode", "1", "is no extra"),
        (Owner::Preset, "comment", "priority = 3", "is no extra"),
        (Owner::Preset, "materials.a", "3", "is not a table"),
        (Owner::Preset, "engine.a", "", "is not engine.NAME.KEY"),
        (Owner::Layer(0), "far", "true\nevery = 2", "is not TOML"),
        (Owner::Layer(0), "colour", "1", "unknown key"),
    ];
    for (owner, key, value, expected) in cases {
        let message = text(&|preset| _ = preset.extras.entry(owner).or_default().insert(key.into(), value.into()));
        assert!(message.contains(expected), "{message}");
    }
}
