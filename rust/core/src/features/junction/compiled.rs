//! A road's style, read as a cross-section: which loft or layer is its surface, and which make its two verges.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};

use super::corner_style::CornerStyle;
use crate::base::hash::{hash, next_serial};
use crate::base::memory::List;
use crate::model::settings::{Handle, Layer, Loft, Road, Sections, SplineMode, Style};
use crate::{Bounds, Mesh, Source};

/// In centimetres: half the width of a road that gives no edges and has no surface.
const BARE_HALF_WIDTH: f64 = 350.0;
/// In centimetres: what reaches less than this past an edge stays on its own side of that.
pub(super) const OVERHANG: f64 = 30.0;
/// In centimetres: what lies farther from a kerb than this is kept clear as if it were this far.
const FURTHEST: f64 = 3000.0;

/// What a loft, a layer or a row has on one verge.
#[derive(Clone, Copy)]
pub(super) struct VergeItem {
    pub source: Source,
    /// This is the same for the like item of any road, on either side.
    pub key: u64,
    /// These are its nearest and its farthest distance from the kerb.
    pub reach: [f64; 2],
    /// It lies against the kerb, or against another that does. So it narrows where it lacks room, and never stops.
    pub is_paved: bool,
    /// It is all on this verge, and not also on the carriageway.
    pub is_apart: bool,
    /// This is the room between its pieces. `None` goes on unbroken.
    pub gap: Option<f64>,
}

impl VergeItem {
    /// Gives how far from the kerb the line runs that must be kept clear.
    pub(super) fn distance(&self) -> f64 {
        (if self.is_paved { self.reach[1] } else { self.reach[0].midpoint(self.reach[1]) }).min(FURTHEST)
    }
}

#[derive(Default)]
pub(super) struct Verge {
    pub items: List<VergeItem>,
    /// These are the width of what is paved, and how far anything lies from the kerb.
    pub paved: f64,
    pub reach: f64,
}

/// A loft or a bent layer that lies under the middle of the carriageway.
pub(super) struct Pavement {
    pub source: Source,
    /// These are in its own profile or mesh, from left to right.
    pub points: List<DVec2>,
    pub material: Handle,
    pub slot: u32,
    /// A mesh's texture is often an atlas, so a junction takes only this place of it.
    pub uv: Option<Vec2>,
    span: [f64; 2],
}

pub(crate) struct CompiledRoad {
    pub serial: u64,
    /// Only its lists, its land, its mode and the names of its channels are current.
    pub(super) style: Style,
    pub(super) edges: [f64; 2],
    /// The widest comes first.
    pub(super) pavements: List<Pavement>,
    /// These are the left and the right.
    pub(super) verges: [Verge; 2],
    pub(super) corners: CornerStyle,
}

/// Gives -1 for the left side, and 1 for the right.
pub(super) fn sign(side: usize) -> f64 {
    [-1.0, 1.0][side]
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

pub(super) fn loft_span(loft: &Loft) -> [f64; 2] {
    extent(loft.profile.iter().map(|point| loft.offset.x + point.position.x * loft.scale.x))
}

/// A rigid piece counts as its pivot, since a lamp's arm may hang over the road.
fn layer_span(layer: &Layer, mode: SplineMode) -> [f64; 2] {
    let mesh = layer.meshes().next().filter(|_| layer.is_bent(mode));
    let Bounds { min, max } = mesh.map(|mesh| mesh.bounds).unwrap_or_default();
    extent([min.y, max.y].into_iter().map(|side| layer.offset.y + side * layer.scale.y))
}

impl Pavement {
    /// `points` is the profile as it is swept.
    fn of_loft(index: usize, loft: &Loft, points: List<DVec2>) -> Option<Self> {
        let facing = if loft.flip { -1.0 } else { 1.0 };
        let edges = super::plan::edges(&points).take(points.len() - usize::from(!loft.closed));
        let upward =
            from_left_to_right(edges.filter(|[from, to]| (to.x - from.x) * facing > (to.y - from.y).abs()).collect())?;
        let middle = loft.profile.array_windows().find(|[from, to]| from.position.x * to.position.x <= 0.0);
        let slot = middle.map_or(0, |[from, to]| {
            let slot_of = |group: &str| loft.slot_of(group).unwrap_or_default();
            from.edge_group.as_deref().map_or(slot_of(&from.group).max(slot_of(&to.group)), slot_of)
        });
        let own = slot.checked_sub(1).map(|group| loft.groups[group].material).filter(|&material| material != 0);
        let (material, slot) = (own.unwrap_or(loft.material), slot as u32);
        Some(Self { source: Source::Loft(index), points: upward, material, slot, uv: None, span: loft_span(loft) })
    }

    /// The profile is the mesh's upper side at its start, and the material that of its largest upward triangle.
    fn of_layer(index: usize, layer: &Layer, mesh: &Mesh) -> Option<Self> {
        let (mut edges, mut largest) = (List::new(), None);
        let start = mesh.bounds.min.x + mesh.bounds.size().x * 1e-3;
        let facing = mesh.to_piece.scale.element_product().signum();
        for part in mesh.finest_parts() {
            for corners in part.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|corner| mesh.in_piece(part.position(corner)));
                let normal = (b - a).cross(c - a) * facing;
                if normal.z > 0.7 * normal.length() {
                    let at_start = [[a, b], [b, c], [c, a]].into_iter().filter(|[from, to]| from.x.max(to.x) <= start);
                    edges.extend(at_start.map(|edge| edge.map(|at| DVec2::new(at.y, at.z))));
                    largest = largest.filter(|&(area, _, _)| area >= normal.z).or(Some((normal.z, part, corners)));
                }
            }
        }
        if mesh.parts.is_empty() {
            edges.push([mesh.bounds.min.y, mesh.bounds.max.y].map(|side| DVec2::new(side, mesh.bounds.max.z)));
        }
        let slot = largest.map_or(0, |(_, part, _)| part.slot);
        let uv = largest.and_then(|(_, part, corners)| {
            let uvs = part.uv_sets.first()?;
            Some(corners.iter().map(|&corner| Vec2::from(uvs[corner as usize])).sum::<Vec2>() / 3.0)
        });
        let given = layer.materials.get(slot as usize).copied().filter(|&material| material != 0);
        let material = given.unwrap_or(mesh.slots()[slot as usize].material);
        let (points, span) = (from_left_to_right(edges)?, layer_span(layer, SplineMode::Curve));
        Some(Self { source: Source::Layer(index), points, material, slot, uv, span })
    }
}

/// Gives the ends of some edges as one line. At a step, the end of the left edge goes before the start of the right one.
fn from_left_to_right(mut edges: List<[DVec2; 2]>) -> Option<List<DVec2>> {
    edges.iter_mut().filter(|[from, to]| from.x > to.x).for_each(|edge| edge.reverse());
    edges.sort_unstable_by(|a, b| a[0].x.total_cmp(&b[0].x).then(a[0].y.total_cmp(&b[0].y)));
    let mut points = List::from(edges.as_flattened());
    points.dedup_by(|next, kept| next.distance(*kept) < 0.01);
    (points.len() > 1).then_some(points)
}

impl CompiledRoad {
    /// The style must be a road's. `swept` gives the points of a loft's profile, with its subdivisions.
    pub(crate) fn new(style: &Style, swept: impl Fn(&Loft) -> List<DVec2>) -> Self {
        let (road, mode) = (road_of(style), style.settings.mode);
        let lofts = style.lofts.iter().enumerate().filter(|(_, loft)| !loft.profile.is_empty());
        let bent = style.layers.iter().enumerate().filter(|(_, layer)| layer.is_bent(mode) && layer.link.is_none());
        let of_lofts = lofts.filter_map(|(index, loft)| Pavement::of_loft(index, loft, swept(loft)));
        let of_layers = bent.filter_map(|(index, layer)| Pavement::of_layer(index, layer, layer.meshes().next()?));
        let middle = road.left.zip(road.right).map_or(0.0, |(left, right)| left.midpoint(right));
        let is_under = |it: &Pavement| it.span[0] <= middle && middle <= it.span[1] && mode != SplineMode::SplineOnly;
        let mut pavements: List<_> = of_lofts.chain(of_layers).filter(is_under).collect();
        // What is everywhere goes before a bridge's deck, and what covers the carriageway before a marking.
        let is_zoned = |it: &Pavement| !sections_of(style, it.source).zones.only.is_empty();
        let cover = |it: &Pavement| {
            it.span[1].min(road.right.unwrap_or(f64::MAX)) - it.span[0].max(road.left.unwrap_or(f64::MIN))
        };
        crate::base::memory::stable_sort(&mut pavements, |a, b| {
            is_zoned(a).cmp(&is_zoned(b)).then(cover(b).total_cmp(&cover(a)))
        });

        let own = pavements.first().map_or([-BARE_HALF_WIDTH, BARE_HALF_WIDTH], |it| it.span);
        let edges = [road.left.unwrap_or(own[0]), road.right.unwrap_or(own[1])];
        let verges = [0, 1].map(|side| Verge::new(style, edges[side], sign(side)));
        let corners = CornerStyle::new(style, edges, &verges);
        Self { serial: next_serial(), style: style.clone(), edges, pavements, verges, corners }
    }

    /// Says whether `other` would give the same. The world shares equal lists, so their addresses tell.
    pub(crate) fn suits(&self, other: &Style) -> bool {
        let Style { settings, lofts, layers, rows, land, .. } = &self.style;
        Arc::ptr_eq(lofts, &other.lofts)
            && Arc::ptr_eq(layers, &other.layers)
            && Arc::ptr_eq(rows, &other.rows)
            && (settings.mode, land) == (other.settings.mode, &other.land)
    }

    pub(super) fn settings(&self) -> &Road {
        road_of(&self.style)
    }

    /// Gives how far from the carriageway anything of its verges lies.
    pub(super) fn reach(&self) -> f64 {
        self.verges[0].reach.max(self.verges[1].reach)
    }

    pub(super) fn paved(&self) -> f64 {
        self.verges[0].paved.max(self.verges[1].paved)
    }

    /// Gives each loft, layer and row.
    pub(super) fn sources(&self) -> impl Iterator<Item = Source> {
        let Style { lofts, layers, rows, .. } = &self.style;
        let placed = (0..layers.len()).map(Source::Layer).chain((0..rows.len()).map(Source::ActorRow));
        (0..lofts.len()).map(Source::Loft).chain(placed)
    }
}

fn road_of(style: &Style) -> &Road {
    style.land.road.as_ref().expect("only a road is compiled as one")
}

pub(super) fn sections_of(style: &Style, source: Source) -> &Sections {
    match source {
        Source::Loft(index) => &style.lofts[index].sections,
        Source::Layer(index) => &style.layers[index].sections,
        Source::ActorRow(index) => &style.rows[index].sections,
        _ => unreachable!("only lofts, layers and rows have sections"),
    }
}

impl Verge {
    fn new(style: &Style, edge: f64, sign: f64) -> Self {
        let (mode, mut verge) = (style.settings.mode, Self::default());
        let mut add = |source, span: [f64; 2], looks: u64, is_surface, gap| {
            let [near, far] = extent(span.into_iter().map(|side| (side - edge) * sign));
            let is_apart = near > -OVERHANG && near + far >= 0.0;
            if is_apart || (matches!(source, Source::Loft(_)) && far > OVERHANG / 3.0) {
                let reach = [near.max(0.0), far];
                let key = hash([looks, reach[0].round() as u64, reach[1].round() as u64]);
                verge.items.push(VergeItem { source, key, reach, is_paved: is_surface, is_apart, gap });
            }
        };
        for (index, loft) in style.lofts.iter().enumerate().filter(|(_, loft)| !loft.profile.is_empty()) {
            add(Source::Loft(index), loft_span(loft), loft.material, true, None);
        }
        for (index, layer) in style.layers.iter().enumerate().filter(|(_, layer)| layer.link.is_none()) {
            let Some(mesh) = layer.meshes().next() else { continue };
            let looks = if mesh.handle() == 0 { mesh.serial } else { mesh.handle() };
            let is_bent = layer.is_bent(mode);
            let gap = layer.applicable_fitting(is_bent).step.or((layer.spacing > 0.0).then_some(layer.spacing));
            // Links hang from one section's pieces, so those must stand at both sides of a joint.
            let bears_links = style.layers.iter().flat_map(|it| &it.link).any(|link| link.between == layer.name);
            add(
                Source::Layer(index),
                layer_span(layer, mode),
                looks,
                is_bent,
                if bears_links { Some(0.0) } else { gap },
            );
        }
        for (index, row) in style.rows.iter().enumerate().filter(|(_, row)| row.class != 0) {
            let DVec3 { y, .. } = row.offset;
            add(Source::ActorRow(index), [y; 2], row.class, false, Some(row.step));
        }

        crate::base::memory::stable_sort(&mut verge.items, |a, b| a.reach[0].total_cmp(&b.reach[0]));
        for item in &mut verge.items {
            item.is_paved &= item.reach[0] <= verge.paved + OVERHANG;
            verge.paved = if item.is_paved { verge.paved.max(item.distance()) } else { verge.paved };
            verge.reach = verge.reach.max(item.distance());
        }
        verge
    }
}
