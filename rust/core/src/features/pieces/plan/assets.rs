//! The meshes that a layer draws, each with the layer's material rules worked out for its slots.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::looks::{LookRules, Palette};
use crate::Mesh;
use crate::base::hash::{IdMap, hash};
use crate::base::memory::{List, Map, list};
use crate::model::mesh::turn;
use crate::model::settings::{Handle, Layer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceKind {
    Instance,
    Segment,
    Actor,
}

/// The mesh-to-piece transform, rearranged to follow the piece's own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MeshPlacing {
    pub pivot: DVec3,
    /// Of the bounds along X, after the transform.
    pub middle: f64,
    pub turn: DQuat,
    /// For each of the mesh's axes, the piece's axis that it is turned onto.
    pub piece_axes: [usize; 3],
    pub scale: DVec3,
    /// For bounds: of the unscaled mesh from its origin, for instances; across the piece, for segments.
    pub reach: f64,
}

impl MeshPlacing {
    const NONE: Self = Self {
        pivot: DVec3::ZERO,
        middle: 0.0,
        turn: DQuat::IDENTITY,
        piece_axes: [0, 1, 2],
        scale: DVec3::ONE,
        reach: 0.0,
    };

    fn new(mesh: &Mesh, kind: PieceKind) -> Self {
        Self {
            pivot: mesh.to_piece.position,
            middle: mesh.bounds.center().x,
            turn: mesh.to_piece.rotation,
            piece_axes: DVec3::AXES.map(|axis| turn(mesh.forward, axis).abs().max_position()),
            scale: mesh.to_piece.scale,
            reach: if kind == PieceKind::Segment { mesh.girth() } else { mesh.own_bounds.reach() },
        }
    }
}

#[derive(Debug)]
pub(crate) struct Asset {
    /// Part of its groups' ids. A layer's own meshes count up from zero, so that swapping one keeps its groups.
    pub id: u64,
    pub kind: PieceKind,
    /// `None` for actors.
    pub mesh: Option<Arc<Mesh>>,
    /// This is the mesh end for end, if it is bent with a negative scale along the path.
    pub reversed: Option<Arc<Mesh>>,
    pub palette: Palette,
    pub looks: LookRules,
    pub placing: MeshPlacing,
}

#[derive(Debug, Default)]
pub(crate) struct Assets {
    list: List<Asset>,
    by_id: IdMap<usize>,
    /// By the mesh's serial, and an override's materials.
    by_content: Map<(u64, PieceKind, bool, Vec<Handle>), usize>,
}

impl std::ops::Deref for Assets {
    type Target = [Asset];

    fn deref(&self) -> &[Asset] {
        &self.list
    }
}

impl Assets {
    pub(super) fn of_actors() -> Self {
        let (palette, looks) = Default::default();
        let actor = Asset {
            id: 0,
            kind: PieceKind::Actor,
            mesh: None,
            reversed: None,
            palette,
            looks,
            placing: MeshPlacing::NONE,
        };
        Self { list: list![actor], by_id: [(0, 0)].into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn with_id(&self, id: u64) -> Option<&Asset> {
        self.list.first().filter(|first| first.id == id).or_else(|| self.by_id.get(&id).map(|&index| &self.list[index]))
    }

    /// The index of one of the layer's own meshes.
    pub(super) fn own(&mut self, layer: &Layer, mesh: &Arc<Mesh>, kind: PieceKind, is_reversed: bool) -> usize {
        self.add(layer, mesh, (kind, is_reversed), &[], self.list.len() as u64)
    }

    /// The index of what an override draws. Its id does not depend on which other overrides there are.
    pub(super) fn swapped(&mut self, layer: &Layer, mesh: &Arc<Mesh>, kind: PieceKind, materials: &[Handle]) -> usize {
        self.add(
            layer,
            mesh,
            (kind, kind == PieceKind::Segment && layer.scale.x < 0.0),
            materials,
            hash([mesh.handle(), kind as u64].into_iter().chain(materials.iter().copied())),
        )
    }

    fn add(
        &mut self,
        layer: &Layer,
        mesh: &Arc<Mesh>,
        (kind, is_reversed): (PieceKind, bool),
        materials: &[Handle],
        mut id: u64,
    ) -> usize {
        *self.by_content.entry((mesh.serial, kind, is_reversed, materials.to_vec())).or_insert_with(|| {
            let (looks, palette) = match materials {
                [] => LookRules::new(layer, mesh),
                _ => LookRules::new(&Layer { materials: materials.to_vec(), ..Layer::default() }, mesh),
            };
            while self.by_id.contains_key(&id) {
                id = hash([id, self.list.len() as u64]);
            }
            self.by_id.insert(id, self.list.len());
            let placing = MeshPlacing::new(mesh, kind);
            let reversed = is_reversed.then(|| mesh.reversed().clone());
            self.list.push(Asset { id, kind, mesh: Some(mesh.clone()), reversed, palette, looks, placing });
            self.list.len() - 1
        })
    }

    /// Whether the assets that both have give the same pieces, whatever their meshes and materials.
    pub(super) fn place_like(&self, other: &Self) -> bool {
        self.iter().all(|new| {
            other
                .with_id(new.id)
                .is_none_or(|old| (old.kind, &old.looks, &old.placing) == (new.kind, &new.looks, &new.placing))
        })
    }
}
