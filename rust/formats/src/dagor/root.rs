//! A class's own parameters: the corridor that it clears, and the defaults of its blocks.

use splinelay_core::limits::MAX_LAYERS;
use splinelay_core::settings::{Clearing, Rays, Surfaces};

use super::blk::Value;
use super::keys::{ANY_LENGTH, EXTENT, Keys, centimetres};
use super::{Class, generator, loft};
use crate::diagnostic::Result;

/// Dagor's rays and corridors have no end. Ours get 1 km.
const ENDLESS: f64 = 100_000.0;

/// What both the root and a generator may set. Lengths are in centimetres.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited {
    pub start_padding: f64,
    pub end_padding: f64,
    pub follows_loft: bool,
    pub ignores_corridors: bool,
}

impl Inherited {
    pub(super) fn read(self, keys: &Keys) -> Result<Self> {
        keys.ignore(&["minGenHt", "maxGenHt"], "pieces cannot be limited by height; use a zone");
        keys.ignore(&["checkLandSweepMask"], "only a corridor's `sweep2Width` clears the pieces of splines");
        keys.ignore(&["setSeedToEntities"], "pieces are plain meshes, not composites");
        Ok(Self {
            start_padding: keys.length("startPadding", ANY_LENGTH)?.unwrap_or(self.start_padding).max(0.0),
            end_padding: keys.length("endPadding", ANY_LENGTH)?.unwrap_or(self.end_padding).max(0.0),
            follows_loft: keys.flag("useLoftSegs", self.follows_loft),
            ignores_corridors: !keys.flag("checkSplineSweepMask", !self.ignores_corridors),
        })
    }
}

/// The rays that a block's `colliders{}` asks for, if it has one. The editor's colliders are known by their names.
pub(super) fn colliders(keys: &Keys) -> Result<Option<Surfaces>> {
    keys.block("colliders", |keys| {
        keys.ignore(&["applyFilters"], "the host filters its own rays");
        let names = keys.each(|parameter| match &parameter.value {
            Value::Text(name) => Some(name.to_lowercase()),
            _ => None,
        });
        let mut on = Surfaces { terrain: names.is_empty(), ..Surfaces::default() };
        for name in names {
            let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
            if has(&["loft", "spline", "road"]) {
                (on.layers, on.splines) = (true, true);
            } else if has(&["height", "land", "terrain"]) {
                on.terrain = true;
            } else {
                on.props = true;
            }
        }
        Ok(on)
    })
}

/// `above` is the default of `placeAboveHt`, in centimetres.
pub(super) fn rays(keys: &Keys, on: Surfaces, above: f64) -> Result<Rays> {
    Ok(Rays { mask: 0, on, above: keys.length("placeAboveHt", EXTENT)?.unwrap_or(above), below: ENDLESS })
}

fn clearing(keys: &Keys) -> Result<Clearing> {
    let road_width = keys.block("road", |road| {
        let width = f64::from(road.integer("linesCount", 2).max(0)) * road.real("lineWidth", EXTENT)?.unwrap_or(3.0);
        road.ignore_block("the road builder is not supported; use a loft");
        Ok(centimetres(width))
    })?;
    keys.ignore(&["addFuzzySweep2HalfWidth"], "gaps in other splines have straight edges");
    let clearing = Clearing {
        width: keys.length("sweepWidth", ANY_LENGTH)?.or(road_width).unwrap_or(0.0).max(0.0),
        fuzz: keys.length("addFuzzySweepHalfWidth", ANY_LENGTH)?.unwrap_or(0.0).max(0.0),
        generated_width: keys.length("sweep2Width", ANY_LENGTH)?.unwrap_or(0.0).max(0.0),
        ..Clearing::default()
    };
    Ok(if clearing == Clearing::default() {
        clearing
    } else {
        Clearing { height: ENDLESS, depth: ENDLESS, ..clearing }
    })
}

pub(super) fn read(keys: &Keys) -> Result<Class> {
    let editor_matters = ["lmeshHtConstraintSweepWidth", "navMeshStripeWidth", "isCustomJumplink", "foundationGeom"];
    keys.ignore(&editor_matters, "it is for Dagor's editor");
    let mut class = Class { clearing: clearing(keys)?, ..Class::default() };

    let on = Surfaces { layers: false, ..colliders(keys)?.unwrap_or_default() };
    let (rays, fade) = (rays(keys, on, 200.0)?, keys.length("zeroOpacityDistAtEnds", ANY_LENGTH)?.unwrap_or(0.0));
    let too_many = |keys: &Keys| keys.error("", format!("expected at most {MAX_LAYERS} of these blocks"));
    let mut stored_loft_follows_ground = false;
    keys.blocks("loft", |keys| {
        if class.lofts.len() == MAX_LAYERS {
            return Err(too_many(keys));
        }
        let loft = loft::read(keys, class.lofts.len(), rays, fade, &mut class.materials)?;
        let follows_ground = loft.ground.follow_hills || loft.ground.follow_hollows || loft.ground.road;
        stored_loft_follows_ground |= keys.flag("storeSegsForGen", false) && follows_ground;
        class.lofts.push((loft, keys.origin("")));
        Ok(())
    })?;

    let (inherited, mut count) = (Inherited::default().read(keys)?, 0);
    keys.blocks("obj_generate", |keys| {
        if count == MAX_LAYERS {
            return Err(too_many(keys));
        }
        let mut own = inherited.read(keys)?;
        // Any other loft keeps to the spline, which the pieces follow anyway.
        own.follows_loft &= stored_loft_follows_ground;
        class.generators.extend(generator::read(keys, count, own)?);
        count += 1;
        Ok(())
    })?;
    keys.finish();
    Ok(class)
}
