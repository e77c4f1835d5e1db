//! A class as the text of a preset. What has its default is left out.

use std::fmt::Debug;

use splinelay_core::settings::{Clearing, Ground, Handle, Link, LoftGround, Piece, Sections};
use splinelay_core::settings::{CustomValue, Interval, Layer, Loft, ProfilePoint, Random, Rays, Role, Rotation};

use super::{Class, Generator, Object};
use crate::toml_text::{Table, ToToml, lines};

/// Adds each `key = field` of `$value` that differs from `$default`'s.
macro_rules! differing {
    ($table:ident, $value:expr, $default:expr; $($key:literal = $($field:ident).+ $(=> $convert:expr)?),+ $(,)?) => {{
        let (value, default) = (&$value, $default);
        $(if value.$($field).+ != default.$($field).+ {
            let field = &value.$($field).+;
            $(let field = $convert(field);)?
            $table.set($key, field);
        })+
    }};
}

/// A choice's name in a scene file, which is that of its variant in snake case.
fn word(choice: &impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{choice:?}").chars() {
        word.extend((letter.is_uppercase() && !word.is_empty()).then_some('_'));
        word.push(letter.to_ascii_lowercase());
    }
    word
}

impl ToToml for Interval {
    fn to_toml(&self) -> String {
        [self.from, self.to].to_toml()
    }
}

impl ToToml for CustomValue {
    fn to_toml(&self) -> String {
        match self {
            Self::Constant(value) => value.to_toml(),
            Self::Random(interval) => Table::default().with("random", interval).to_toml(),
            Self::Distance => "distance".to_toml(),
            Self::Channel(name) => Table::default().with("channel", name).to_toml(),
        }
    }
}

impl ToToml for ProfilePoint {
    fn to_toml(&self) -> String {
        let mut table = Table::default().with("at", self.position);
        differing!(table, self, Self::default(); "smooth" = smooth, "v" = v, "group" = group, "edge_group" = edge_group);
        if table.len() == 1 { self.position.to_toml() } else { table.to_toml() }
    }
}

fn rotation(rotation: &Rotation) -> Table {
    let mut table = Table::default();
    differing!(table, rotation, Rotation::default(); "roll" = roll, "pitch" = pitch, "yaw" = yaw);
    table
}

fn random(random: &Random) -> Table {
    let (mut scale, mut offset, mut turn) = <(Table, Table, Table)>::default();
    differing!(scale, random, Random::default(); "uniform" = scale.uniform);
    for (axis, key) in ["x", "y", "z"].into_iter().enumerate() {
        scale.set(key, Some(random.scale.axes[axis]).filter(|&interval| interval != Interval::ONE));
        offset.set(key, Some(random.offset[axis]).filter(|&interval| interval != Interval::ZERO));
    }
    differing!(turn, random, Random::default(); "roll" = rotation.roll, "pitch" = rotation.pitch, "yaw" = rotation.yaw);
    let groups = [("scale", scale), ("offset", offset), ("rotation", turn)];
    groups
        .into_iter()
        .filter(|(_, group)| group.len() > 0)
        .fold(Table::default(), |all, (key, group)| all.with(key, group))
}

fn rays(rays: &Rays) -> Table {
    let (mut table, on) = (Table::default(), rays.on);
    let surfaces = [("terrain", on.terrain), ("props", on.props), ("layers", on.layers), ("splines", on.splines)];
    table.set("on", surfaces.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect::<Vec<_>>());
    differing!(table, rays, Rays::default(); "above" = above, "below" = below);
    table
}

fn add_sections(table: &mut Table, sections: &Sections) {
    differing!(table, sections, Sections::default();
        "restart" = restart => word, "start_padding" = start_padding, "end_padding" = end_padding,
        "cleared_by" = cleared_by => word,
    );
}

impl ToToml for Object {
    fn to_toml(&self) -> String {
        let (mut table, piece) = (Table::default().with("mesh", &self.mesh), &self.piece);
        differing!(table, piece, Piece::default();
            "tag" = tag, "weight" = weight, "length" = length, "offset" = offset, "rotation" = rotation => rotation,
            "scale" = scale,
        );
        table.set("filler", (piece.role == Role::Filler).then_some(piece.stretch));
        table.with("random", piece.random.as_ref().map(random)).to_toml()
    }
}

impl Generator {
    fn table(&self) -> Table {
        let (mut table, layer) = (Table::default(), &self.layer);
        differing!(table, layer, Layer::default();
            "name" = name, "mode" = mode => word, "fit" = fitting.fit => word, "step" = fitting.step,
            "step_jitter" = fitting.step_jitter, "spacing" = spacing, "offset" = offset, "scale" = scale,
            "vertical_align" = vertical_align, "use_point_scale" = use_point_scale, "use_point_roll" = use_point_roll,
            "seed" = seed, "random" = random => random, "custom_data" = custom_data, "sequence" = sequence,
        );
        add_sections(&mut table, &layer.sections);
        if let Some(link) = &layer.link {
            differing!(table, link, Link::default(); "between" = between, "sag" = sag, "sag_jitter" = sag_jitter);
        }
        if let Some(ground) = &layer.ground {
            let mut inner = rays(&ground.rays);
            differing!(inner, ground, Ground::default(); "tilt" = tilt => word);
            table.set("ground", inner);
        }
        for list in ["pieces", "first", "last", "corner"] {
            table.set(list, lines(self.listed_under(list)));
        }
        table
    }
}

impl Class {
    fn material_name(&self, handle: Handle) -> Option<&String> {
        self.materials.list.get((handle as usize).checked_sub(1)?)
    }

    fn loft_table(&self, loft: &Loft) -> Table {
        let mut table = Table::default().with("name", &loft.name).with("material", self.material_name(loft.material));
        differing!(table, loft, Loft::default();
            "notes" = notes, "closed" = closed, "subdivisions" = subdivisions, "flip" = flip,
            "ring_mode" = rings.mode => word, "max_angle" = rings.max_angle, "min_step" = rings.min_step,
            "max_step" = rings.max_step, "probe_step" = rings.probe_step,
            "use_point_roll" = use_point_roll, "vertical_align" = vertical_align,
            "u_size" = mapping.u_size, "snap" = mapping.snap => word, "snap_limit" = mapping.snap_limit,
            "v_scale" = mapping.v_scale, "v_offset" = mapping.v_offset, "swap_uv" = mapping.swap_uv,
            "normals" = normals => word, "normal_direction" = normal_direction, "visible" = visible,
            "draw_order" = draw_order, "collision" = collision => word, "cast_shadows" = cast_shadows,
        );
        add_sections(&mut table, &loft.sections);
        let (mut opacity, mut ground) = (Table::default(), rays(&loft.ground.rays));
        differing!(opacity, loft, Loft::default();
            "fade" = opacity.fade, "along" = opacity.along, "across" = opacity.across,
        );
        differing!(ground, loft.ground, LoftGround::default();
            "follow_hills" = follow_hills, "follow_hollows" = follow_hollows, "tolerance" = tolerance,
            "hill_tolerance" = hill_tolerance, "road" = road, "road_slope" = road_slope, "road_width" = road_width,
        );
        let groups = loft.groups.iter().map(|group| {
            let table = Table::default().with("name", &group.name).with("material", self.material_name(group.material));
            table.with("seat", word(&group.seat))
        });
        table.set("opacity", (opacity.len() > 0).then_some(opacity));
        table.with("ground", ground).with("groups", lines(groups)).with("profile", lines(&loft.profile))
    }

    /// It defines no meshes: their names are the scene's.
    pub fn to_toml(&self) -> String {
        let mut clear = Table::default();
        differing!(clear, self.clearing, Clearing::default();
            "width" = width, "fuzz" = fuzz, "generated_width" = generated_width, "height" = height, "depth" = depth,
        );
        let head = Table::default().with("format", 1).with("clear", (clear.len() > 0).then_some(clear));
        let lofts = self.lofts.iter().map(|(loft, _)| self.loft_table(loft).under("[[lofts]]"));
        let layers = self.generators.iter().map(|generator| generator.table().under("[[layers]]"));
        [head.under("# Lengths are in centimetres.")]
            .into_iter()
            .chain(lofts)
            .chain(layers)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
