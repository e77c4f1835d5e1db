//! A road's verges, moved in by the carriageway's edge so that they can be laid along a kerb.

use std::sync::Arc;

use super::compiled::{Verge, sign};
use crate::Source;
use crate::base::hash::{hash, id_from_name};
use crate::model::settings::{
    ActorRow, Drive, DriveTarget, Layer, Loft, ProfilePoint, Sections, Snap, Style, ZoneFilter,
};

/// This channel has the share of its width that a paved verge has room for.
pub(super) const SQUEEZE: &str = "\u{1}squeeze";

/// A road's verges as they lie along a kerb. Each loft is there twice: first for the left side, and then for the right.
pub(super) struct CornerStyle {
    pub lofts: Arc<Vec<Arc<Loft>>>,
    pub layers: Arc<Vec<Layer>>,
    pub rows: Arc<Vec<ActorRow>>,
    pub is_driven: bool,
}

impl CornerStyle {
    pub(super) fn new(style: &Style, (edges, drives): ([f64; 2], &[Vec<Drive>; 2]), verges: &[Verge; 2]) -> Self {
        let item = |side: usize, source| verges[side].items.iter().find(|item| item.source == source);
        let either = |source| (0..2).find_map(|side| Some((side, item(side, source)?)));
        // The kerb has moved with the edge's drives already.
        let moved_back = |side: usize| {
            let drives = drives[side].iter().filter(|it| it.target == DriveTarget::OffsetY);
            drives.map(|drive| Drive { factor: -drive.factor, plus: -drive.plus, ..drive.clone() })
        };
        let own_id = |id: u64, side: usize| hash([id, id_from_name("corner"), side as u64]);
        let everywhere = |sections: &Sections| Sections { zones: ZoneFilter::default(), ..sections.clone() };

        let loft_on = |side: usize, (index, own): (usize, &Arc<Loft>)| {
            let mut loft = Loft {
                id: own_id(own.id, side),
                sections: everywhere(&own.sections),
                hidden: Vec::new(),
                ..(**own).clone()
            };
            let Some(item) = item(side, Source::Loft(index)) else {
                return Arc::new(Loft { id: loft.id, ..Loft::default() });
            };
            if !item.is_apart {
                (loft.profile, loft.closed, loft.caps) = (outside_of(own, edges[side], sign(side)), false, false);
            }
            // The offset goes into the profile, so that the points' scale narrows both.
            loft.offset.x -= edges[side];
            if loft.roll == 0.0 && loft.scale.x != 0.0 {
                let shift = std::mem::take(&mut loft.offset.x) / loft.scale.x;
                loft.profile.iter_mut().for_each(|point| point.position.x += shift);
            }
            loft.drives.extend(moved_back(side));
            loft.material_ranges.retain(|rule| rule.ranges.is_empty() && rule.zones.is_everywhere());
            loft.slot_materials.retain(|rule| rule.ranges.is_empty() && rule.zones.is_everywhere());
            (loft.use_point_scale, loft.opacity.fade) = (item.is_paved, 0.0);
            // A texture would take 80 rings to hold its tolerance round a kerb, where the shape takes 20 for half of that.
            (loft.rings.hold_texture, loft.rings.tolerance) = (false, loft.rings.tolerance / 2.0);
            (loft.mapping.restart_u, loft.mapping.snap) = (true, Snap::Never);
            Arc::new(loft)
        };
        let layer = |(index, own): (usize, &Layer)| {
            let bearer =
                own.link.as_ref().and_then(|link| style.layers.iter().position(|other| other.name == link.between));
            let Some((side, item)) = either(Source::Layer(bearer.unwrap_or(index))) else {
                return Layer { id: own_id(own.id, 0), ..Layer::default() };
            };
            let mut layer =
                Layer { id: own_id(own.id, 0), sections: everywhere(&own.sections), hidden: Vec::new(), ..own.clone() };
            layer.material_ranges.retain(|rule| rule.ranges.is_empty() && rule.zones.is_everywhere());
            layer.slot_materials.retain(|rule| rule.ranges.is_empty() && rule.zones.is_everywhere());
            if bearer.is_none() {
                (layer.offset.y, layer.use_point_scale) = (layer.offset.y - edges[side], item.is_paved);
                layer.drives.extend(moved_back(side));
                if item.is_paved && layer.offset.y.abs() > 1.0 {
                    let factor = std::mem::take(&mut layer.offset.y);
                    layer.drives.push(Drive {
                        channel: SQUEEZE.to_owned(),
                        target: DriveTarget::OffsetY,
                        factor,
                        plus: 0.0,
                    });
                }
            }
            layer
        };
        let row = |(index, own): (usize, &ActorRow)| {
            let Some((side, _)) = either(Source::ActorRow(index)) else {
                return ActorRow { id: own_id(own.id, 0), ..ActorRow::default() };
            };
            let mut row = ActorRow {
                id: own_id(own.id, 0),
                sections: everywhere(&own.sections),
                hidden: Vec::new(),
                ..own.clone()
            };
            row.offset.y -= edges[side];
            row.drives.extend(moved_back(side));
            row
        };

        let lofts: Vec<_> = (0..2)
            .flat_map(|side| style.lofts.iter().enumerate().map(move |loft| (side, loft)))
            .map(|(side, loft)| loft_on(side, loft))
            .collect();
        let layers: Vec<_> = style.layers.iter().enumerate().map(layer).collect();
        let rows: Vec<_> = style.rows.iter().enumerate().map(row).collect();
        let is_driven = lofts.iter().any(|it| {
            !it.drives.is_empty() || !it.opacity.channel.is_empty() || it.profile.iter().any(|it| !it.drives.is_empty())
        }) || layers.iter().any(|layer| !layer.drives.is_empty() || !layer.custom_data.is_empty())
            || rows.iter().any(|row| !row.drives.is_empty());
        Self { lofts: Arc::new(lofts), layers: Arc::new(layers), rows: Arc::new(rows), is_driven }
    }
}

/// Gives the longest run of a loft's profile that lies outside an edge, with the texture that it has in the whole.
fn outside_of(loft: &Loft, edge: f64, sign: f64) -> Vec<ProfilePoint> {
    let mut profile = loft.profile.clone();
    profile.extend(profile.first().cloned().filter(|_| loft.closed));
    let length: f64 = profile.array_windows().map(|[from, to]| from.position.distance(to.position)).sum();
    let (mut at, mut last) = (0.0, profile[0].position);
    for point in &mut profile {
        at += std::mem::replace(&mut last, point.position).distance(point.position);
        point.v.get_or_insert(at / length.max(f64::MIN_POSITIVE));
    }
    let outside = |point: &ProfilePoint| (loft.offset.x + point.position.x * loft.scale.x - edge) * sign;
    let mut cut = vec![profile[0].clone()];
    for [from, to] in profile.array_windows() {
        if outside(from).min(outside(to)) < -1.0 && outside(from).max(outside(to)) > 1.0 {
            let share = outside(from) / (outside(from) - outside(to));
            let v = from.v.zip(to.v).map(|(from, to)| from + (to - from) * share);
            let inner = if outside(from) < 0.0 { from } else { to };
            cut.push(ProfilePoint {
                position: from.position.lerp(to.position, share),
                v,
                edge_group: from.edge_group.clone(),
                ..inner.clone()
            });
        }
        cut.push(to.clone());
    }
    let longest = cut.split(|point| outside(point) < -1.0).max_by_key(|run| run.len());
    longest.filter(|run| run.len() > 1).unwrap_or_default().to_vec()
}
