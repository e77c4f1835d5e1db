//! A change in a level, and whether it reaches a layout.

use super::Layout;
use crate::base::memory::List;
use crate::context::{Bearer, Corridor, Surface};
use crate::{Bounds, Executor, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// The base ground has changed.
    Ground,
    /// A bed has changed, and with it the shaped ground.
    Bed,
    /// A corridor of this priority has changed. It opens gaps in splines of a lower one.
    Corridor { priority: i32 },
    /// The triangles of a spline of this order have changed. Splines of a higher one may land on them.
    Surface { order: i32 },
}

#[derive(Clone)]
pub(super) struct Notice {
    pub cause: Cause,
    /// These hold the change. They are in the world, and flat.
    pub boxes: List<Bounds>,
}

impl Notice {
    /// Tells of the gaps that only one of a spline's new and old corridors may open.
    pub(super) fn of_corridors([new, old]: [Option<&Corridor>; 2]) -> Self {
        let mut boxes = List::new();
        new.inspect(|new| new.list_changes(old, &mut boxes));
        old.inspect(|old| old.list_changes(new, &mut boxes));
        let priority = new.into_iter().chain(old).map(|corridor| corridor.priority).max().unwrap_or(i32::MIN);
        Self { cause: Cause::Corridor { priority }, boxes }
    }

    /// Tells that anything may have changed within a spline's new and old layouts.
    pub(super) fn of_extents(layouts: [Option<&Layout>; 2]) -> Self {
        let extents = layouts.into_iter().flatten().map(Layout::extent);
        Self { cause: surface_cause(layouts), boxes: extents.filter(|extent| !extent.is_empty()).collect() }
    }

    /// Tells of the chunks that differ between a spline's new and old layouts.
    pub(super) fn of_surfaces(layouts: [Option<&Layout>; 2], executor: &dyn Executor) -> Result<Self> {
        let [new, old] = layouts.map(|layout| layout.map(|it| (it.curve.settings.transform, it.curve.settings.order)));
        let mut boxes = List::new();
        Surface::list_changes(layouts.map(|layout| layout.map(Layout::built)), new != old, executor, &mut boxes)?;
        Ok(Self { cause: surface_cause(layouts), boxes })
    }

    /// Says whether a rebuild of the layout's spline may now give something else.
    pub(super) fn reaches(&self, layout: &Layout) -> bool {
        let (settings, mut boxes) = (&layout.curve.settings, self.boxes.iter());
        let is_under_path = |changed: &Bounds| layout.curve.span_boxes().overlaps(&changed.column());
        match self.cause {
            Cause::Ground if layout.reads_base_ground && boxes.clone().any(is_under_path) => true,
            Cause::Ground | Cause::Bed => boxes.any(|changed| layout.footprints().on_ground.overlaps(changed)),
            Cause::Corridor { priority } => layout.gap_reach.is_some_and(|reach| {
                priority > settings.priority
                    && boxes.any(|changed| layout.curve.span_boxes().overlaps(&changed.grown(reach).column()))
            }),
            Cause::Surface { order } => {
                order < settings.order && boxes.any(|changed| layout.footprints().on_splines.overlaps(changed))
            }
        }
    }
}

fn surface_cause(layouts: [Option<&Layout>; 2]) -> Cause {
    let orders = layouts.into_iter().flatten().map(|layout| layout.curve.settings.order);
    Cause::Surface { order: orders.min().unwrap_or(i32::MAX) }
}
