//! What a class's keys become, with the expected values worked out in Dagor's own axes.

use std::sync::Arc;

use glam::{DMat3, DVec3, dvec2, dvec3};
use splinelay_core::settings::*;
use splinelay_core::{Bounds, Layout, Mesh, MeshDef, Serial, Spline, Transform, World};
use splinelay_formats::scene::placed;

use crate::{EVERY_KEY, assert_refused, class, layers};

const SHAPE: &str = "matName:t=a; shape{ pt:p2=-1,0; pt:p2=1,0; }";

/// A centred box, 2 m long, whose handle is its name's first letter.
fn mesh(name: &str) -> Option<Arc<Mesh>> {
    let bounds = Some(Bounds { min: DVec3::splat(-100.0), max: DVec3::splat(100.0) });
    Mesh::new(&World::default(), MeshDef { handle: name.as_bytes()[0].into(), bounds, ..MeshDef::default() }).ok()
}

fn lay_out(generator: &str, metres: &[f64]) -> Arc<Layout> {
    let mut spline = Spline::new(&World::default());
    let point = |&x: &f64| Point { kind: PointType::Linear, ..Point::at(dvec3(x * 100.0, 0.0, 0.0)) };
    spline.set_points(&metres.iter().map(point).collect::<Vec<_>>()).unwrap();
    spline.set_layers(layers(&class(&format!("obj_generate{{ {generator} }}")).unwrap(), mesh)).unwrap();
    spline.rebuild(&Serial).unwrap()
}

/// In order along the spline, each with its mesh's letter.
fn pieces(layout: &Layout) -> Vec<(char, Transform)> {
    let of_group = |(index, group): (usize, splinelay_core::Group)| {
        let letter = char::from(group.mesh.unwrap().handle() as u8);
        layout.runs(index).flat_map(|run| placed(layout, run)).map(move |piece| (letter, piece.transform))
    };
    let mut pieces: Vec<_> = layout.groups().enumerate().flat_map(of_group).collect();
    pieces.sort_by(|a, b| a.1.position.x.total_cmp(&b.1.position.x));
    pieces
}

/// Such as `a0 b2.5`, in metres.
fn row(generator: &str, metres: &[f64]) -> String {
    let pieces = pieces(&lay_out(generator, metres)).into_iter();
    let texts = pieces.map(|(letter, transform)| format!("{letter}{}", transform.position.x.round() / 100.0 + 0.0));
    texts.collect::<Vec<_>>().join(" ")
}

fn warnings(text: &str) -> Vec<String> {
    class(text).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_bare_loft_has_the_loaders_defaults() {
    let loft = class(&format!("loft{{ {SHAPE} }}")).unwrap().to_preset().style.lofts.remove(0);
    let Rings { mode, max_angle, min_step, max_step, probe_step, .. } = loft.rings;
    assert_eq!((mode, min_step, max_step, probe_step), (RingMode::Angle, 300.0, Some(2500.0), 150.0));
    assert!((max_angle - 2.09).abs() < 0.01);
    let mapping = Mapping { u_size: 5100.0, snap: Snap::Never, v_scale: -1.0, v_offset: 1.0, ..Mapping::default() };
    assert_eq!((loft.mapping, loft.subdivisions, loft.material), (mapping, Some(4), 1));
    assert_eq!((loft.ground.rays.above, loft.ground.tolerance), (200.0, 100.0));
    assert_eq!(loft.profile, [ProfilePoint::at(-100.0, 0.0), ProfilePoint::at(100.0, 0.0)]);
}

#[test]
fn groups_keep_their_seats_materials_and_edges() {
    let mut preset = class(EVERY_KEY).unwrap().to_preset();
    assert_eq!(preset.materials, [("asphalt".into(), 1), ("gravel".into(), 2)]);
    assert_eq!(preset.meshes.iter().map(|mesh| &mesh.name).collect::<Vec<_>>(), ["panel", "post"]);
    let loft = preset.style.lofts.remove(0);
    let groups: Vec<_> = loft.groups.iter().map(|group| (group.seat, group.material)).collect();
    assert_eq!(groups, [(Seat::Ground, 2), (Seat::LowestGround, 0), (Seat::HighestGround, 0), (Seat::FirstGround, 2)]);
    let points: Vec<_> = loft.profile.iter().map(|p| (p.position, p.smooth, p.v, p.edge_group.as_deref())).collect();
    assert_eq!(
        points[..2],
        [(dvec2(-600.0, 7.0), false, Some(0.0), Some("group_0")), (dvec2(-400.0, 107.0), true, Some(0.25), None)]
    );
    assert_eq!((loft.opacity.fade, loft.opacity.along), (200.0, Interval::new(0.8, 1.0)));
    assert_eq!((loft.normal_direction, loft.ground.rays.above), (dvec3(1.0, -3.0, 2.0), 3000.0));
    assert_eq!(
        [preset.style.clearing.width, preset.style.clearing.fuzz, preset.style.clearing.generated_width],
        [1200.0, 150.0, 900.0]
    );
}

#[test]
fn an_object_is_turned_scaled_and_moved_as_in_dagor() {
    let ours = |v: DVec3| dvec3(v.x, -v.z, v.y);
    for [x, y, z] in [[0.0, 90.0, 0.0], [20.0, 0.0, 0.0], [0.0, 0.0, 90.0], [20.0, -130.0, 50.0], [90.0, 90.0, 0.0_f64]]
    {
        let generator = format!(
            "step:p2=100,0; offset:p2=5,2; object{{ name:t=a; rot_x:p2={x},0; rot_y:p2={y},0; rot_z:p2={z},0
             offset_x:p2=0.5,0; offset_y:p2=1,0; offset_z:p2=0.25,0; scale:p2=2,0; yScale:p2=3,0; xzScale:p2=0.5,0 }}"
        );
        let [x, y, z] = [x, y, z].map(|angle| -angle.to_radians());
        let turn = DMat3::from_rotation_z(z) * DMat3::from_rotation_x(x) * DMat3::from_rotation_y(y);
        let (transform, corner) = (pieces(&lay_out(&generator, &[0.0, 10.0]))[0].1, dvec3(1.0, 2.0, 3.0));
        let wanted = dvec3(550.0, 0.0, 225.0) + turn * (corner * dvec3(1.0, 6.0, 1.0) + DVec3::Y * 100.0);
        assert!(transform.apply(ours(corner)).abs_diff_eq(ours(wanted), 1e-3), "{generator}: {transform:?}");
    }
}

#[test]
fn a_spread_turns_about_dagors_axis() {
    let text = "obj_generate{ object{ name:t=a; rot_y:p2=90,0; rot_x:p2=0,5; } }";
    let random = layers(&class(text).unwrap(), mesh)[0].pieces[0].random.unwrap();
    assert_eq!(random.rotation, RandomRotation { pitch: Interval::new(-5.0, 5.0), ..RandomRotation::default() });
}

#[test]
fn stepped_objects_stand_where_dagor_puts_them() {
    let objects = "object{ name:t=a; genTag:t=a; } object{ name:t=b; genTag:t=b; }";
    let cases = [
        ("genTagSeq:t=aab", "a0 a4 b8 a12"),
        ("genTagSeq:t=a; offset:p2=-3,0", "a1 a5 a9 a13"),
        ("genTagSeq:t=a; startPadding:r=2; endPadding:r=4", "a2 a6"),
        ("genTagSeq:t=ab; genTagLast:t=b; placeAtStart:b=yes; placeAtEnd:b=yes", "a0 b4 a8 b13.5"),
        ("genTagSeq:t=ab; genTagFirst:t=b", "b0 a4 b8 a12"),
        ("genTagSeq:t=a; placeAtPoint:b=yes", "a0 a4 a7 a11 a13.5"),
        ("genTagSeq:t=a; placeAtPoint:b=yes; placeAtStart:b=no; placeAtEnd:b=no", "a4 a7 a11"),
        ("genTagSeq:t=b; step:p2=0,0; placeAtPoint:b=yes", "b0 b7 b13.5"),
        ("genTagFirst:t=b; step:p2=0,0; placeAtVeryStart:b=yes", "b0"),
    ];
    for (keys, wanted) in cases {
        assert_eq!(row(&format!("{keys}; {objects}"), &[0.0, 7.0, 13.5]), wanted, "{keys}");
    }
}

#[test]
fn a_tight_fence_touches_and_ends_with_a_filler() {
    let fence = |integral: &str, panel: &str| {
        let filler = "object{ name:t=f; width:r=1; integral_end_entity:b=yes; scale:p2=1,0.6; }";
        row(
            &format!("tightFenceOrient:b=yes; tightFenceIntegral:t={integral}; object{{ name:t=p; {panel} }} {filler}"),
            &[0.0, 3.0, 7.5],
        )
    };
    assert_eq!(fence("spline", ""), "p1 p3 p5 f6.75");
    assert_eq!(fence("spline", "width:r=3.5"), "p1.75 p5.25 f7.25");
    assert_eq!(fence("segment", ""), "p1 f2.5 p4 p6 f7.25");
    let spaced = "tightFenceOrient:b=yes; tightFenceIntegral:t=spline; object{ name:t=p; widthAdd:r=1; }";
    assert_eq!(row(spaced, &[0.0, 9.5]), "p1.5 p4.5 p7.5");
}

#[test]
fn objects_stand_where_dagor_puts_them() {
    assert_eq!(row("step:p2=4,0; object{ name:t=a; }", &[0.0, 20.0]), "a0 a4 a8 a12 a16");
    let tight = "tightFenceOrient:b=yes; tightFenceIntegral:t=spline; object{ name:t=b; scale:p2=1.25,0; }";
    assert_eq!(row(tight, &[0.0, 8.0]), "b1 b3 b5 b7");
    assert_eq!(row(&format!("step:p2=0,0; {tight}"), &[0.0, 8.0]), "");
}

#[test]
fn what_dagor_bears_with_is_only_a_warning() {
    let text = "loft{ minStep:r=0; matName:t=a; shape{ pt:p2=-1,0; pt:p2=1,0; pt:p2=1,0; } }";
    let found = warnings(text);
    assert!(
        found.len() == 2 && found[0].contains("minStep: is raised") && found[1].contains("pt: is left out"),
        "{found:?}"
    );
    assert_eq!(class(text).unwrap().to_preset().style.lofts[0].profile.len(), 2);
}

#[test]
fn every_key_is_converted_or_named_in_a_warning() {
    assert!(
        matches!(&warnings(EVERY_KEY)[..], [only] if only.contains("offset_y: follows the mean of the object's turns"))
    );
    // Each key changes the preset.
    let preset = class(EVERY_KEY).unwrap().to_toml();
    for (colon, _) in EVERY_KEY.match_indices(':') {
        let start = EVERY_KEY[..colon].rfind([' ', '\n']).map_or(0, |space| space + 1);
        let end = colon + EVERY_KEY[colon..].find([';', '\n']).unwrap() + 1;
        let without = class(&format!("{}{}", &EVERY_KEY[..start], &EVERY_KEY[end..])).map(|class| class.to_toml());
        let key = &EVERY_KEY[start..colon];
        assert!(without.as_ref() != Ok(&preset) || ["storeSegsForGen", "useLoftSegs"].contains(&key), "{key}");
    }

    let text = format!(
        "foundationGeom:b=no; road{{ linesCount:i=4; lamp{{}} }}
        loft{{ {SHAPE} usize:r=1; minStep:i=2; vTile:r=1; vTile:r=2; subdivCount:i=8; waterSurface:b=yes; odd{{}}
          offset:p2=0,0 flipUV:b=yes
        }}
        obj_generate{{ orientation:t=fense; minGenHt:r=0; cableSag:p2=1,0; object{{}} object{{ name:t=a; placement:t=xy; }} }}"
    );
    let wanted = [
        "a.blk:1:1: foundationGeom: is ignored: it is for Dagor's editor",
        "a.blk:1:22: road: is ignored: the road builder is not supported",
        "loft[0].usize: is ignored, as Dagor does; did you mean `uSize`?",
        "loft[0].minStep: is ignored, as Dagor does: expected `minStep:r`, found `:i`",
        "loft[0].vTile: is ignored, as Dagor does: it repeats",
        "loft[0].subdivCount: is ignored: Dagor never uses it",
        "loft[0].waterSurface: water outlines",
        "loft[0].odd: is ignored",
        "a.blk:3:11: the text after the last number is ignored",
        "obj_generate[0].orientation: `fense` is unknown and acts as `spline`; did you mean `fence`?",
        "obj_generate[0].minGenHt: is ignored",
        "obj_generate[0].cableSag: wire pivots are not read",
        "obj_generate[0].object[0]: is ignored: it has no name",
        "obj_generate[0].object[1].placement: is ignored",
    ];
    let found = warnings(&text);
    assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| a.contains(b)), "{found:#?}");
    assert_eq!(class(&text).unwrap().clearing.width, 1200.0);
}

#[test]
fn a_bad_class_names_its_place_and_key() {
    for key in ["maxStep", "htTestStep", "uSize"] {
        let wanted = format!("a.blk:2:2: loft[0].{key}: expected a number from 0.0");
        assert_refused(class(&format!("loft{{ {SHAPE}\n {key}:r=0 }}")), &wanted);
    }
    let cases = [
        ("// nothing", "a.blk: is empty"),
        ("loft{ shape{} }", "a.blk:1:1: loft[0]: expected a material"),
        ("loft{ matName:t=a }", "a.blk:1:1: loft[0]: expected a shape{}"),
        (
            "loft{ matName:t=a; shape{ closed:b=yes; pt:p2=0,0; pt:p2=1,0 } }",
            "1:20: loft[0].shape: expected at least 3",
        ),
        ("loft{ matName:t=a; shape{ pt:p2=0,0; pt:p2=0,0 } }", "1:20: loft[0].shape: expected at least 2"),
        (
            "obj_generate{ object{ name:t=a; xzScale:p2=0,0 } }",
            "1:33: obj_generate[0].object[0].xzScale: expected a mean",
        ),
        ("\nobj_generate{ object{ name:t=a; weight:r=0 } }", "2:1: obj_generate[0]: layers[0].pieces: the weights"),
    ];
    for (text, wanted) in cases {
        assert_refused(class(text), wanted);
    }
}
