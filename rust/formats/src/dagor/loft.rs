//! `loft{}`. A profile's +x is to the right, as our Y is.

use glam::{DVec2, DVec3};
use splinelay_core::id_from_name;
use splinelay_core::limits::MAX_PROFILE_POINTS;
use splinelay_core::settings::{ClearedBy, Collision, Loft, LoftGround, Mapping, Normals, Opacity, ProfileGroup};
use splinelay_core::settings::{ProfilePoint, Rays, RingMode, Rings, Seat, Sections, Snap};

use super::Names;
use super::blk::Value;
use super::keys::{ANY_LENGTH, EXTENT, FACTOR, Keys, STEP, centimetres, interval, tidy};
use crate::diagnostic::Result;

const TERRAIN_POINTS: &str = "#::delaunay_pt_cloud";
const LEAST_STEP: f64 = 1.0;
const SEATS: [(&str, Seat); 5] = [
    ("normal", Seat::Spline),
    ("rel_to_collision", Seat::Ground),
    ("group_rel_to_collision", Seat::FirstGround),
    ("move_to_min", Seat::LowestGround),
    ("move_to_max", Seat::HighestGround),
];
const NORMALS: [(&str, Normals); 3] =
    [("local", Normals::Surface), ("world", Normals::Fixed), ("spherical", Normals::Radial)];

/// `rays` and `fade` are the class's.
pub(super) fn read(keys: &Keys, index: usize, rays: Rays, fade: f64, materials: &mut Names) -> Result<Loft> {
    keys.ignore(&["subdivCount", "roadInterAng"], "Dagor never uses it either");
    keys.ignore(&["stage"], "all of a spline's lofts are built together");
    let material =
        keys.name("matName")?.ok_or_else(|| keys.error("", "expected a material, as in matName:t=\"road\""))?;
    let name = format!("loft_{index}");
    let labels = ["name", "layerTag"].into_iter().filter_map(|key| Some(format!("{key}: {}", keys.text(key)?)));
    let mut loft = Loft {
        id: id_from_name(&name),
        name,
        notes: labels.collect::<Vec<_>>().join(", "),
        subdivisions: Some(keys.integer("shapeSubdivCount", 4).max(1) as u32),
        flip: keys.flag("cullcw", false),
        sections: Sections {
            start_padding: keys.length("marginAtStart", EXTENT)?.unwrap_or(0.0),
            end_padding: keys.length("marginAtEnd", EXTENT)?.unwrap_or(0.0),
            cleared_by: ClearedBy::None,
            ..Sections::default()
        },
        rings: rings(keys)?,
        use_point_roll: false,
        vertical_align: keys.flag("extrude", false),
        ground: ground(keys, rays)?,
        mapping: mapping(keys)?,
        opacity: Opacity {
            fade: keys.length("zeroOpacityDistAtEnds", ANY_LENGTH)?.unwrap_or(fade).max(0.0),
            along: interval(keys.reals("randomOpacityMulAlong", [1.0, 0.0], FACTOR)?),
            across: interval(keys.reals("randomOpacityMulAcross", [1.0, 0.0], FACTOR)?),
            ..Opacity::default()
        },
        material: materials.handle(if material == TERRAIN_POINTS { "" } else { material }),
        draw_order: keys.integer("loftLayerOrder", 0),
        ..Loft::default()
    };
    keys.block("node_flags", |keys| node_flags(keys, &mut loft))?;

    let water = ["waterSurface", "waterSurfaceExclude"].into_iter().filter(|key| keys.flag(key, false));
    for key in water.chain((material == TERRAIN_POINTS).then_some("matName")) {
        keys.warn(key, "water outlines and terrain points are not made; the loft is hidden, and does not collide");
        (loft.visible, loft.collision) = (false, Collision::None);
    }

    let offset = DVec2::from(keys.reals("offset", [0.0; 2], ANY_LENGTH)?);
    keys.block("shape", |keys| shape(keys, offset, &mut loft, materials))?
        .ok_or_else(|| keys.error("", "expected a shape{} with the profile's points"))?;
    Ok(loft)
}

fn rings(keys: &Keys) -> Result<Rings> {
    let mut min_step = keys.length("minStep", EXTENT)?.unwrap_or(300.0);
    if min_step < LEAST_STEP {
        keys.warn("minStep", "is raised to 1 cm, since rings can be no closer");
        min_step = LEAST_STEP;
    }
    let strength = keys.real("curvatureStrength", 0.0..=1e9)?.unwrap_or(15.0);
    let bend = if strength > 0.0 { libm::acos((1.0 - 0.01 / strength).max(-1.0)) } else { 0.0 };
    Ok(Rings {
        mode: RingMode::Angle,
        max_angle: tidy(bend.to_degrees()),
        min_step,
        max_step: Some(keys.length("maxStep", STEP)?.unwrap_or(2500.0)),
        probe_step: keys.length("htTestStep", STEP)?.unwrap_or(min_step / 2.0).clamp(LEAST_STEP, min_step),
        ..Rings::default()
    })
}

fn ground(keys: &Keys, rays: Rays) -> Result<LoftGround> {
    Ok(LoftGround {
        rays: super::root::rays(keys, rays.on, rays.above)?,
        follow_hills: keys.flag("followHills", false),
        follow_hollows: keys.flag("followHollows", false),
        follow_across: false,
        tolerance: keys.length("maxHerr", EXTENT)?.unwrap_or(100.0),
        hill_tolerance: keys.length("maxHillHerr", EXTENT)?,
        road: keys.flag("roadBehavior", false),
        road_slope: keys.real("roadAbsAng", 0.0..=f64::MAX)?.unwrap_or(45.0).min(90.0),
        road_width: keys.length("roadTestWidth", EXTENT)?.unwrap_or(0.0),
    })
}

fn mapping(keys: &Keys) -> Result<Mapping> {
    let snaps = keys.flag("integral_mapping_length", false);
    let limit = keys.real("max_mapping_distortion_threshold", FACTOR)?.unwrap_or(0.16);
    Ok(Mapping {
        u_size: keys.length("uSize", 0.001..=*EXTENT.end())?.unwrap_or(5100.0),
        snap: if snaps { Snap::Always } else { Snap::Never },
        snap_limit: (snaps && limit > 0.0).then_some(limit),
        v_scale: tidy(-keys.real("vTile", FACTOR)?.unwrap_or(1.0)),
        v_offset: 1.0,
        swap_uv: keys.flag("flipUV", false),
        ..Mapping::default()
    })
}

fn node_flags(keys: &Keys, loft: &mut Loft) -> Result<()> {
    keys.ignore(&["cast_on_self"], "a loft that casts shadows casts them on itself too");
    loft.visible = keys.flag("renderable", true);
    loft.collision = if keys.flag("collidable", true) { Collision::QueryAndPhysics } else { Collision::None };
    loft.cast_shadows = keys.flag("cast_shadows", true);
    loft.normals = keys.choice("normals", &NORMALS, 0).unwrap_or_default();
    let [x, y, z] = keys.reals("dir", [0.0, 1.0, 0.0], ANY_LENGTH)?;
    if loft.normals == Normals::Fixed {
        loft.normal_direction = DVec3::new(x, -z, y) + 0.0;
    }
    Ok(())
}

fn shape(keys: &Keys, offset: DVec2, loft: &mut Loft, materials: &mut Names) -> Result<()> {
    loft.closed = keys.flag("closed", false);
    if keys.has_blocks() {
        keys.blocks("group", |keys| {
            keys.ignore(&["attr"], "vertices have no such attribute");
            let name = format!("group_{}", loft.groups.len());
            points(keys, offset, &name, &mut loft.profile)?;
            let material = materials.handle(keys.name("matName")?.unwrap_or_default());
            loft.groups.push(ProfileGroup { name, material, seat: keys.choice("type", &SEATS, 0).unwrap_or_default() });
            Ok(())
        })?;
    } else {
        points(keys, offset, "", &mut loft.profile)?;
    }

    let (count, least) = (loft.profile.len(), 2 + usize::from(loft.closed));
    if count < least {
        return Err(keys.error("", format!("expected at least {least} points, as in pt:p2=-4,0; found {count}")));
    }
    // An edge of ours goes with the later of its ends' groups. Dagor's first edge, and each of a closed profile, does not.
    for start in 0..if loft.closed { count - 1 } else { 1 } {
        if loft.profile[start].group != loft.profile[start + 1].group {
            loft.profile[start].edge_group = Some(loft.profile[start].group.clone());
        }
    }
    Ok(())
}

fn points(keys: &Keys, offset: DVec2, group: &str, profile: &mut Vec<ProfilePoint>) -> Result<()> {
    for parameter in keys.each(|parameter| (parameter.name == "pt").then_some(parameter)) {
        let Value::Reals(numbers) = &parameter.value else {
            return Err(keys.error_at(parameter, "expected pt:p2, pt:p3 or pt:p4"));
        };
        let position = (DVec2::from_slice(numbers) + offset).map(centimetres);
        if profile.last().is_some_and(|last| last.position == position) {
            keys.warn_at(parameter, "is left out, because it repeats the point before it");
            continue;
        }
        if profile.len() == MAX_PROFILE_POINTS {
            return Err(keys.error_at(parameter, format!("expected at most {MAX_PROFILE_POINTS} points")));
        }
        let (smooth, v) = (numbers.get(2).is_some_and(|&flag| flag != 0.0), numbers.get(3).copied());
        profile.push(ProfilePoint { position, smooth, v, group: group.to_owned(), ..ProfilePoint::default() });
    }
    Ok(())
}
