//! A layer or an actor row, reduced to what planning and placing need. From here on the two are one thing.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::looks::{LookRules, Palette};
use super::stepping::Stepping;
use crate::hash::{hash, next_serial};
use crate::mesh::turn;
use crate::settings::{ActorRow, Collision, Handle, Layer, LayerMode, Random, Range, Rotation, Sections};
use crate::settings::{SplineMode, SplineSettings};
use crate::{Mesh, Source, Space, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Instance,
    Segment,
    Actor,
}

/// How a collider answers each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// As the mesh's own collision profile says.
    Profile,
    BlockAll,
    IgnoreAll,
}

/// The settings that pass through to a layer's components.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    pub collision: Collision,
    pub response: Response,
    pub receive_decals: bool,
    pub cast_shadows: bool,
    /// In the host's units.
    pub cull_distance: Option<f64>,
    pub user_handle: Handle,
}

/// What turns a distance into a transform.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Placing {
    /// Right and up; the offset along the path is part of the stepping.
    pub offset: [f64; 2],
    pub rotation: Rotation,
    pub scale: DVec3,
    pub vertical_align: bool,
    pub twist: f64,
    pub random: Random,
    pub seed: u64,
    pub mesh: MeshPlacing,
}

/// The mesh-to-piece transform, rearranged to follow the piece's own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MeshPlacing {
    pub pivot: DVec3,
    pub turn: DQuat,
    /// For each of the mesh's axes, the piece's axis that it is turned onto.
    pub piece_axes: [usize; 3],
    pub scale: DVec3,
    /// For bounds: of the unscaled mesh from its origin, for instances; across the piece, for segments.
    pub reach: f64,
}

impl Default for MeshPlacing {
    fn default() -> Self {
        Self { pivot: DVec3::ZERO, turn: DQuat::IDENTITY, piece_axes: [0, 1, 2], scale: DVec3::ONE, reach: 0.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cells {
    pub size: f64,
    pub spline_to_world: Transform,
}

/// All that the pieces depend on. Which materials they get is left out, so that changing one moves nothing.
#[derive(Debug, PartialEq)]
pub(crate) struct Rules {
    pub sections: Sections,
    pub stepping: Stepping,
    pub max_pieces: u32,
    /// Each with the number of its rule: 0 hides, and the material rules follow.
    pub ranges: Vec<(u32, Range)>,
    pub looks: LookRules,
    pub placing: Placing,
    pub cells: Option<Cells>,
}

impl Rules {
    /// Whether a section's pieces depend on nothing but its own spans.
    pub(crate) fn is_local(&self) -> bool {
        let Sections { start_padding, end_padding, .. } = self.sections;
        self.ranges.is_empty() && self.placing.twist == 0.0 && start_padding == 0.0 && end_padding == 0.0
    }
}

#[derive(Debug)]
pub(crate) struct Recipe {
    /// Unique among layers and rows.
    pub key: u64,
    pub id: u64,
    pub source: Source,
    pub name: String,
    pub mesh: Option<Arc<Mesh>>,
    pub class: Handle,
    pub finish: Finish,
    pub tolerance: f64,
    pub palette: Palette,
    pub unknown_slots: Vec<String>,
    pub rules: Rules,
    /// Two recipes with one serial have equal rules.
    pub rules_serial: u64,
    /// The same for the stepping and placing alone.
    pub placing_serial: u64,
}

impl Recipe {
    pub(crate) fn kind(&self) -> PieceKind {
        self.rules.stepping.kind
    }

    /// The place of the layer or row in its list.
    pub(crate) fn index(&self) -> usize {
        self.source.noun_and_index().map_or(0, |(_, index)| index)
    }

    /// Takes the serials of the same layer's `old` recipe, as far as they still hold.
    pub(crate) fn succeed(&mut self, old: &Self) {
        if (&self.rules.stepping, &self.rules.placing) == (&old.rules.stepping, &old.rules.placing) {
            self.placing_serial = old.placing_serial;
        }
        if self.rules == old.rules {
            self.rules_serial = old.rules_serial;
        }
    }

    /// `None` if the layer makes nothing.
    pub(crate) fn of_layer(index: usize, layer: &Layer, spline: &SplineSettings, space: &Space) -> Option<Self> {
        let mesh = layer.mesh.as_ref()?;
        let kind = match (spline.mode, layer.mode) {
            (SplineMode::SplineOnly, _) => return None,
            (SplineMode::Line, _) | (SplineMode::PerLayer, LayerMode::Line) => PieceKind::Instance,
            (SplineMode::Curve, _) | (SplineMode::PerLayer, LayerMode::Curve) => PieceKind::Segment,
        };
        let is_line = kind == PieceKind::Instance;
        let length = mesh.bounds.size().x * if is_line { 1.0 } else { layer.scale.x };
        let first = layer.offset.x + if is_line { length * 0.5 } else { 0.0 };
        let mut stepping = Stepping::new(kind, length, layer.spacing, first, spline.distance_scale.min_element());
        stepping.slack = layer.random.offset[0].reach();

        let (looks, palette, unknown_slots) = LookRules::new(layer, mesh);
        let rule_ranges = layer.material_ranges.iter().map(|rule| &rule.ranges);
        let rule_ranges = rule_ranges.chain(layer.slot_materials.iter().map(|rule| &rule.ranges));
        let placing = Placing {
            offset: [layer.offset.y, layer.offset.z],
            rotation: layer.rotation,
            scale: layer.scale,
            vertical_align: layer.vertical_align && is_line,
            twist: if is_line { 0.0 } else { layer.twist },
            random: layer.random,
            seed: hash([spline.seed, layer.seed]),
            mesh: MeshPlacing::new(mesh, is_line),
        };
        let rules = Rules {
            sections: layer.sections.clone(),
            stepping,
            max_pieces: layer.max_pieces,
            ranges: numbered([&layer.hidden].into_iter().chain(rule_ranges)),
            looks,
            placing,
            cells: layer.cell_size.filter(|_| is_line).map(|size| Cells { size, spline_to_world: spline.transform }),
        };
        Some(Self {
            key: hash([0, layer.id]),
            id: layer.id,
            source: Source::Layer(index),
            name: layer.name.clone(),
            mesh: Some(mesh.clone()),
            class: 0,
            finish: Finish::new(layer, kind, space),
            tolerance: layer.tolerance,
            palette,
            unknown_slots,
            rules,
            rules_serial: next_serial(),
            placing_serial: next_serial(),
        })
    }

    pub(crate) fn of_row(index: usize, row: &ActorRow, spline: &SplineSettings, space: &Space) -> Option<Self> {
        if row.class == 0 || spline.mode == SplineMode::SplineOnly {
            return None;
        }
        let placing = Placing {
            offset: [row.offset.y, row.offset.z],
            rotation: if row.vertical_align { Rotation::default() } else { row.rotation },
            scale: row.scale * row.scale_multiplier,
            vertical_align: row.vertical_align,
            twist: if row.vertical_align { 0.0 } else { row.twist },
            ..Placing::default()
        };
        let rules = Rules {
            sections: row.sections.clone(),
            stepping: Stepping::new(PieceKind::Actor, row.step, 0.0, row.offset.x, spline.distance_scale.min_element()),
            max_pieces: row.max_pieces,
            ranges: numbered([&row.hidden].into_iter()),
            looks: LookRules::default(),
            placing,
            cells: None,
        };
        Some(Self {
            key: hash([1, row.id]),
            id: row.id,
            source: Source::ActorRow(index),
            name: row.name.clone(),
            mesh: None,
            class: row.class,
            finish: Finish::new(&Layer::default(), PieceKind::Actor, space),
            tolerance: 0.0,
            palette: Palette::default(),
            unknown_slots: Vec::new(),
            rules,
            rules_serial: next_serial(),
            placing_serial: next_serial(),
        })
    }
}

fn numbered<'a>(lists: impl Iterator<Item = &'a Vec<Range>>) -> Vec<(u32, Range)> {
    (0..).zip(lists).flat_map(|(rule, ranges)| ranges.iter().map(move |&range| (rule, range))).collect()
}

impl Finish {
    fn new(layer: &Layer, kind: PieceKind, space: &Space) -> Self {
        Self {
            collision: layer.collision,
            response: match (layer.collision, kind) {
                (Collision::None, _) => Response::IgnoreAll,
                (_, PieceKind::Segment) => Response::BlockAll,
                _ => Response::Profile,
            },
            receive_decals: layer.receive_decals,
            cast_shadows: layer.cast_shadows,
            cull_distance: layer.cull_distance.map(|distance| space.length_to_host(distance)),
            user_handle: layer.user_handle,
        }
    }
}

impl MeshPlacing {
    fn new(mesh: &Mesh, is_line: bool) -> Self {
        Self {
            pivot: mesh.to_piece.position,
            turn: mesh.to_piece.rotation,
            piece_axes: DVec3::AXES.map(|axis| turn(mesh.forward, axis).abs().max_position()),
            scale: mesh.to_piece.scale,
            reach: if is_line { mesh.own_bounds.reach() } else { mesh.girth() },
        }
    }
}
