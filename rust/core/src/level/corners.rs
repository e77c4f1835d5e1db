//! A road's corners: a second, inner layout, whose groups and tracks the road's layout gives out as its own.

use std::sync::{Arc, OnceLock};

use super::Layout;
use super::builder::{Builder, Edits, Inputs, Memo};
use crate::base::memory::List;
use crate::context::{Beneath, Contents, News, Owner, Part, Surface, Surroundings, Tile, TileAddress, Track, Tracks};
use crate::curve::Curve;
use crate::curve::path::Points;
use crate::features::junction::CornerPath;
use crate::features::pieces::PieceMemo;
use crate::model::settings::Style;
use crate::{Bounds, Result, Source, Space};

/// In centimetres: how far from its road a corner is expected to reach.
const CORNER_REACH: f64 = 5000.0;

/// What a road keeps for its corners from one rebuild to the next.
pub(super) struct CornerMemo {
    pub points: Points,
    pub pieces: PieceMemo,
    /// This is the style that they were last built with, unless that rebuild failed.
    pub style: Option<Style>,
    /// This is the style of the rebuild that is under way.
    pub next_style: Option<Style>,
}

impl CornerMemo {
    pub(super) fn commit(&mut self) {
        self.points.mark_built();
        self.pieces.commit();
        self.style = self.next_style.take();
    }
}

impl Builder {
    /// Builds the verges of a road's corners as an inner layout, from the one that it had.
    pub(super) fn build_corners(
        &mut self,
        layout: &mut Layout,
        path: Option<CornerPath>,
        memo: &mut Memo,
        inputs: &Inputs,
    ) -> Result<()> {
        let (path, old) = (path.filter(|path| !path.points.is_empty()), inputs.old.corners.as_ref());
        if path.is_none() && old.is_none_or(|old| old.count() == 0) {
            memo.corners = None;
            return Ok(());
        }
        let fresh = || {
            Box::new(CornerMemo {
                points: Points::default(),
                pieces: memo.pieces.sibling(),
                style: None,
                next_style: None,
            })
        };
        let memo = memo.corners.get_or_insert_with(fresh);
        let (points, style) = path.as_ref().map(|path| (&path.points[..], path.style.clone())).unwrap_or_default();
        memo.points.edit(
            0..memo.points.list().len(),
            points.iter().copied().map(Ok),
            &Space::NATIVE,
            &mut self.incoming,
        )?;
        let is_same = |old: &Style| {
            Arc::ptr_eq(&old.lofts, &style.lofts) && (old.settings, &old.channels) == (style.settings, &style.channels)
        };
        let is_restyled = !memo.style.take().is_some_and(|old| is_same(&old));

        let old =
            old.cloned().unwrap_or_else(|| Arc::new(Layout::blank(inputs.old.curve.world, layout.curve.spline_serial)));
        // What the corners leave out may differ although their path does not.
        let surroundings =
            &Surroundings { news: News { is_stale: true, ..inputs.surroundings.news.clone() }, ..*inputs.surroundings };
        let (edits, world) = (Edits { curve: is_restyled, style: is_restyled }, inputs.world);
        let inner = &Inputs { old: &old, style: &style, steps: &[], edits, world, surroundings, ..*inputs };
        let mut corners = Layout::default();
        let kept = self.make_curve(&mut corners, &memo.points, inner)?;
        corners.revision = layout.revision;
        let trims = path.map(|path| path.trims(&corners.curve)).unwrap_or_default();
        self.build_features(&mut corners, (kept, &trims), &mut memo.pieces, inner)?;
        memo.next_style = Some(style.clone());

        layout.bytes += corners.bytes;
        layout.layers.adopt_changes(&corners.layers);
        // A corridor may cut a corner, which lies at most this far from the road.
        let far = corners.curve.span_boxes().iter().map(|bounds| bounds.size().length()).fold(CORNER_REACH, f64::max);
        layout.gap_reach =
            layout.gap_reach.into_iter().chain(corners.gap_reach.map(|reach| reach + far)).reduce(f64::max);
        let corners = Arc::new(corners);
        layout.corner_tracks = CornerTrack::all_of(&corners, inputs.style.lofts.len());
        layout.corners = Some(corners);
        Ok(())
    }
}

/// One track of the inner layout, which lies on that layout's curve whichever it is asked with.
pub(super) struct CornerTrack {
    layout: Arc<Layout>,
    index: usize,
    owner: Owner,
    surface: OnceLock<Arc<Surface>>,
}

impl CornerTrack {
    /// `loft_count` is that of the road's own style.
    pub(super) fn all_of(layout: &Arc<Layout>, loft_count: usize) -> List<Self> {
        let track = |index: usize| {
            let owner = layout.track(index).owner();
            let source =
                if let Source::Loft(index) = owner.source { Source::Loft(index % loft_count) } else { owner.source };
            Self {
                layout: layout.clone(),
                index,
                owner: Owner { source, part: Part::Corner, ..owner },
                surface: OnceLock::new(),
            }
        };
        (0..layout.count()).map(track).collect()
    }

    fn inner(&self) -> &dyn Track {
        self.layout.track(self.index)
    }
}

impl Track for CornerTrack {
    fn owner(&self) -> Owner {
        self.owner
    }

    fn list_chunks(&self, contents: Contents, addresses: &mut List<TileAddress>) -> u64 {
        self.inner().list_chunks(contents, addresses)
    }

    fn list_tiles(&self, addresses: &mut List<TileAddress>) {
        self.inner().list_tiles(addresses);
    }

    fn tile<'a>(&'a self, _: &'a Curve, address: &TileAddress) -> Box<dyn Tile + 'a> {
        self.inner().tile(&self.layout.curve, address)
    }

    fn rough_bounds(&self, _: &Curve) -> Bounds {
        self.inner().rough_bounds(&self.layout.curve)
    }

    fn list_footprint(&self, footprint: &mut List<Bounds>) -> Option<&Beneath> {
        self.inner().list_footprint(footprint)
    }

    fn surface(&self) -> &OnceLock<Arc<Surface>> {
        &self.surface
    }
}
