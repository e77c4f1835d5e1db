//! `obj_generate{}`: a Line layer, and a layer of links for its cables.

use std::collections::BTreeMap;

use glam::DVec3;
use splinelay_core::id_from_name;
use splinelay_core::limits::MAX_PIECE_KINDS;
use splinelay_core::settings::{ClearedBy, CustomValue, Fit, Ground, Interval, Layer, LayerMode, Link, Piece};
use splinelay_core::settings::{Restart, Role, Surfaces, Tilt};

use super::keys::{ANY_LENGTH, EXTENT, Keys, centimetres, interval, tidy};
use super::root::{Inherited, colliders, rays};
use super::{Generator, Object, object};
use crate::diagnostic::Result;

/// Dagor takes a step only if it stays short of the end, so ours end this many centimetres early.
const SHORT_OF_THE_END: f64 = 0.01;

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Fence,
    Spline,
    FenceNormal,
    Normal,
    FallLine,
    World,
}

const ORIENTATIONS: [(&str, Orientation); 8] = [
    ("spline", Orientation::Spline),
    ("spline_up", Orientation::Spline),
    ("fence", Orientation::Fence),
    ("fence_normal", Orientation::FenceNormal),
    ("normal", Orientation::Normal),
    ("normal_xz", Orientation::FallLine),
    ("world", Orientation::World),
    ("world_xz", Orientation::World),
];

fn named(name: String) -> Layer {
    Layer { id: id_from_name(&name), name, use_point_scale: false, use_point_roll: false, ..Layer::default() }
}

pub(super) fn read(keys: &Keys, index: usize, inherited: Inherited) -> Result<Vec<Generator>> {
    let is_tight = keys.flag("tightFenceOrient", false);
    let (objects, added_lengths) = objects(keys, is_tight)?;
    let [along, across] = keys.reals("offset", [0.0; 2], ANY_LENGTH)?.map(centimetres);
    let step = keys.reals("step", [4.0, 0.0], ANY_LENGTH)?.map(centimetres);
    let mut layer = Layer {
        mode: LayerMode::Line,
        sequence: keys.name("genTagSeq")?.unwrap_or_default().to_owned(),
        offset: DVec3::new(0.0, -across, 0.0) + 0.0,
        custom_data: tint(keys),
        seed: u64::from(keys.integer("rseed", 123) as u32),
        ..named(format!("objects_{index}"))
    };
    if layer.sequence.chars().count() > MAX_PIECE_KINDS {
        return Err(keys.error("genTagSeq", format!("expected at most {MAX_PIECE_KINDS} tags")));
    }
    (layer.sections.start_padding, layer.sections.end_padding) = (inherited.start_padding, inherited.end_padding);
    layer.sections.cleared_by = if inherited.ignores_corridors { ClearedBy::None } else { ClearedBy::Others };
    if keys.flag("placeAtPoint", false) {
        layer.sections.restart = Restart::Point;
    }
    stand(keys, &mut layer, inherited.follows_loft)?;

    let mut generator = Generator { layer, objects, origin: keys.origin("") };
    generator.supply_missing_tags(keys);
    if is_tight && step[0] <= 0.0 {
        generator.objects.clear();
        generator.layer.sequence.clear();
    } else if is_tight {
        generator.make_tight(keys, &added_lengths, along);
    } else {
        generator.make_stepped(keys, step, along);
    }
    if generator.objects.is_empty() {
        keys.warn("", "places nothing: it needs an object{}, and a step above 0 or a `placeAt…`");
    }
    let cables = cables(keys, &generator.layer.name)?.map(|layer| Generator {
        layer,
        objects: Vec::new(),
        origin: keys.origin(""),
    });
    Ok([generator].into_iter().chain(cables).collect())
}

/// Also gives what each that has no `width` adds to its mesh's length.
fn objects(keys: &Keys, is_tight: bool) -> Result<(Vec<Object>, Vec<f64>)> {
    let (mut objects, mut added_lengths) = (Vec::<Object>::new(), Vec::new());
    keys.blocks("object", |keys| {
        let Some((object, added_length)) = object::read(keys, is_tight)? else { return Ok(()) };
        if objects.len() == MAX_PIECE_KINDS {
            return Err(keys.error("", format!("expected at most {MAX_PIECE_KINDS} objects")));
        }
        if object.piece.role != Role::Filler && objects.last().is_some_and(|last| last.piece.role == Role::Filler) {
            keys.warn("", "is dropped, as Dagor does: objects with `integral_end_entity` must come last");
        } else {
            objects.push(object);
            added_lengths.extend(added_length);
        }
        Ok(())
    })?;
    Ok((objects, added_lengths))
}

/// Four floats of custom data, from 0 to 1.
fn tint(keys: &Keys) -> Vec<CustomValue> {
    let colors = [keys.color("colorFrom"), keys.color("colorTo")];
    let [from, to] = colors.map(|color| color.unwrap_or([128; 4]).map(|channel| tidy(f64::from(channel) / 255.0)));
    let channel = |(from, to): (f64, f64)| {
        if from == to {
            CustomValue::Constant(from)
        } else {
            CustomValue::Random(Interval::new(from.min(to), from.max(to)))
        }
    };
    if colors == [None; 2] { Vec::new() } else { from.into_iter().zip(to).map(channel).collect() }
}

/// Sets how the pieces are turned, and what they stand on.
fn stand(keys: &Keys, layer: &mut Layer, follows_loft: bool) -> Result<()> {
    let orientation = keys.choice("orientation", &ORIENTATIONS, 0).unwrap_or(Orientation::Fence);
    let mut on = colliders(keys)?;
    if follows_loft {
        keys.warn("useLoftSegs", "pieces stand on the lofts' surfaces, not at the height of the stored loft's middle");
        on = Some(Surfaces { layers: true, ..on.unwrap_or_default() });
    }
    let rays = rays(keys, on.unwrap_or_default(), 100.0)?;
    let (tilt, difference) = match (orientation, on.is_some()) {
        (Orientation::Spline, true) => (Tilt::Slope, "pieces on the ground pitch with it, not with the spline"),
        (Orientation::FenceNormal, true) => (Tilt::Slope, ""),
        (Orientation::Normal, true) => (Tilt::Free, ""),
        (Orientation::FallLine, true) => (Tilt::Free, "pieces take the world's heading, not the fall line"),
        (Orientation::Fence | Orientation::FenceNormal | Orientation::Spline, _) => (Tilt::None, ""),
        _ => (Tilt::None, "upright pieces head along the spline, not along the world's axes"),
    };
    if !difference.is_empty() {
        keys.warn("orientation", difference);
    }
    layer.vertical_align = orientation != Orientation::Spline;
    layer.ground = on.map(|_| Ground { rays, tilt, sink: false, ..Ground::default() });
    Ok(())
}

/// The wires' ends are nodes in Dagor's own meshes, so the layer waits for a mesh and a socket.
fn cables(keys: &Keys, between: &str) -> Result<Option<Layer>> {
    keys.ignore(&["cableRaggedDistribution"], "every cable is whole");
    let [radius, radius_spread] = keys.reals("cableRadius", [0.01, 0.0], 0.0..=10.0)?.map(centimetres);
    let [sag, sag_jitter] = keys.reals("cableSag", [0.5, 0.3], EXTENT)?.map(centimetres);
    let Some(key) = ["cableRadius", "cableSag"].into_iter().find(|key| keys.has(key)) else { return Ok(None) };
    let mut layer = named(format!("{between}_cables"));
    let name = &layer.name;
    keys.warn(
        key,
        format!(
            "wire pivots are not read: to draw cables, give the layer `{name}` a socket, and a mesh of 1 cm radius"
        ),
    );
    layer.link = Some(Link { between: between.to_owned(), sag, sag_jitter, ..Link::default() });
    layer.scale = DVec3::new(1.0, radius, radius);
    if radius > 0.0 {
        layer.random.scale.uniform = interval([1.0, radius_spread / radius]);
    }
    Ok(Some(layer))
}

impl Generator {
    fn ordinary(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.piece.role == Role::Ordinary)
    }

    /// The sum of the ordinary objects' weights for each tag.
    fn weights(&self) -> BTreeMap<char, f64> {
        let mut sums = BTreeMap::new();
        for (tag, weight) in self.ordinary().filter_map(|object| Some((object.piece.tag?, object.piece.weight))) {
            *sums.entry(tag).or_default() += weight;
        }
        sums
    }

    /// Dagor gives the places of a tag that no object has to the first object.
    fn supply_missing_tags(&mut self, keys: &Keys) {
        let Some(first) = self.ordinary().next().cloned() else { return self.layer.sequence.clear() };
        let known = self.weights();
        let Some(missing) = self.layer.sequence.chars().find(|tag| !known.contains_key(tag)) else { return };
        keys.warn("genTagSeq", format!("no object has the tag `{missing}`, so the first takes its places"));
        let tags = self.layer.sequence.chars().map(|tag| if known.contains_key(&tag) { tag } else { missing });
        self.layer.sequence = tags.collect();
        let piece = Piece { tag: Some(missing), weight: 1.0, ..first.piece };
        self.objects.insert(self.ordinary().count(), Object { piece, ..first });
    }

    fn drop_fillers(&mut self, keys: &Keys) {
        if self.ordinary().count() < self.objects.len() {
            keys.warn(
                "",
                "objects with `integral_end_entity` are never placed without a tight fence's `tightFenceIntegral`",
            );
            self.objects.retain(|object| object.piece.role != Role::Filler);
        }
    }

    fn make_tight(&mut self, keys: &Keys, added_lengths: &[f64], along: f64) {
        let placements = ["placeAtStart", "placeAtEnd", "placeAtVeryStart", "placeAtVeryEnd"];
        keys.ignore(&placements, "a tight fence runs from end to end");
        keys.ignore(&["genTagFirst", "genTagLast"], "a tight fence's ends are ordinary pieces");
        if along != 0.0 {
            keys.warn("offset", "its first number is ignored, as Dagor does in a tight fence");
        }
        (self.layer.fitting.fit, self.layer.fitting.fit_pivot) = (Fit::Chord, true);
        match keys.text("tightFenceIntegral") {
            Some("spline") => {}
            Some("segment") => self.layer.sections.restart = Restart::Point,
            Some("corner") if self.layer.sections.restart == Restart::Point => {}
            Some("corner") => self.layer.sections.restart = Restart::Corner,
            _ => {
                let message = "is not `spline`, `segment` or `corner`, so the fence ends short where Dagor's overhangs";
                keys.warn("tightFenceIntegral", message);
                self.drop_fillers(keys);
            }
        }
        let Some(&added) = added_lengths.iter().find(|&&added| added != 0.0) else { return };
        if added_lengths.len() == self.objects.len() && added_lengths.iter().all(|&other| other == added) {
            // Dagor centres each object in its widened place.
            (self.layer.spacing, self.layer.offset.x) = (added, added / 2.0);
        } else {
            keys.warn("", "`widthAdd` is ignored unless all the objects have the same; give each its `width` instead");
        }
    }

    /// `step` is a mean and a spread. The first object is at `along`, modulo the step.
    fn make_stepped(&mut self, keys: &Keys, [step, spread]: [f64; 2], along: f64) {
        keys.ignore(&["tightFenceIntegral"], "it needs `tightFenceOrient`");
        self.drop_fillers(keys);
        let at_points = self.layer.sections.restart == Restart::Point;
        let [at_start, at_end] = ["placeAtStart", "placeAtEnd"].map(|key| keys.flag(key, at_points));
        let mut has_first = at_start | keys.flag("placeAtVeryStart", false);
        let has_last = at_end | keys.flag("placeAtVeryEnd", false);

        if step > 0.0 {
            (self.layer.fitting.step, self.layer.fitting.step_jitter) = (Some(step), spread.abs());
            let sections = &mut self.layer.sections;
            let mut start = if at_points { step } else { along.rem_euclid(step) };
            has_first |= start.max(sections.start_padding) == 0.0 && keys.has("genTagFirst");
            // The steps keep half of one clear of the objects at the ends.
            if has_first && start < step / 2.0 {
                start += step;
            }
            sections.start_padding = sections.start_padding.max(tidy(start));
            let end_padding = sections.end_padding.max(if has_last { step / 2.0 } else { 0.0 });
            sections.end_padding = tidy(end_padding + SHORT_OF_THE_END);
            if at_points && along != 0.0 {
                keys.warn("offset", "its first number is ignored, as Dagor does with `placeAtPoint`");
            }
        } else {
            self.layer.offset.x = along;
        }

        let ends = self.ends(keys, has_first, has_last);
        if step <= 0.0 {
            let sequence = std::mem::take(&mut self.layer.sequence);
            self.objects = if at_points { self.drawn_from(&sequence, Role::Corner) } else { Vec::new() };
        }
        let after_ordinary = self.ordinary().count();
        self.objects.splice(after_ordinary..after_ordinary, ends);
    }

    /// The objects for the start and for the end. Without tags of its own, the first uses up the sequence's first.
    fn ends(&mut self, keys: &Keys, has_first: bool, has_last: bool) -> Vec<Object> {
        let sequence = self.layer.sequence.clone();
        let (head, tail) = sequence.split_at(sequence.ceil_char_boundary(1));
        let mut ends = Vec::new();
        for (is_placed, role, key, otherwise) in
            [(has_first, Role::First, "genTagFirst", head), (has_last, Role::Last, "genTagLast", &*sequence)]
        {
            if !is_placed {
                keys.ignore(&[key], "only an object at the very end can differ; use `placeAtStart` or `placeAtEnd`");
                continue;
            }
            let tags = keys.text(key).filter(|tags| !tags.is_empty());
            let drawn = self.drawn_from(tags.unwrap_or(otherwise), role);
            if drawn.is_empty() && tags.is_some() {
                keys.warn(key, "no object has such a tag, so none stands there");
            }
            if role == Role::First && tags.is_none() {
                self.layer.sequence = format!("{tail}{head}");
            }
            ends.extend(drawn);
        }
        ends
    }

    /// Copies for `role`, weighted as if one of `tags` were drawn and then an object with it. No tags takes them all.
    fn drawn_from(&self, tags: &str, role: Role) -> Vec<Object> {
        let (sums, mut shares) = (self.weights(), BTreeMap::new());
        for (tag, sum) in tags.chars().filter_map(|tag| Some((tag, sums.get(&tag).filter(|&&sum| sum > 0.0)?))) {
            *shares.entry(Some(tag)).or_default() += sum.recip();
        }
        let copy = |object: &Object| {
            let share: f64 = if tags.is_empty() { 1.0 } else { *shares.get(&object.piece.tag)? };
            let piece = Piece { role, tag: None, weight: tidy(object.piece.weight * share), ..object.piece.clone() };
            Some(Object { piece, ..object.clone() })
        };
        self.ordinary().filter_map(copy).collect()
    }
}
