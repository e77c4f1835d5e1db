//! A road's corners: a second, inner layout, whose groups and tracks the road's layout gives out as its own.

use std::sync::{Arc, OnceLock};

use super::Layout;
use crate::base::memory::List;
use crate::context::{Beneath, Contents, Owner, Part, Surface, Tile, TileAddress, Track, Tracks};
use crate::curve::Curve;
use crate::curve::path::Points;
use crate::features::pieces::PieceMemo;
use crate::model::settings::Style;
use crate::{Bounds, Source};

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
