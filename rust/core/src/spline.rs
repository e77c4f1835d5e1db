//! A spline: its points and settings, and its last good layout.

use std::ops::Range;
use std::sync::Arc;

use crate::hash::{IdSet, id_from_name, next_serial};
use crate::layout::{ChangeLog, Edits, Inputs};
use crate::level::Surroundings;
use crate::limits::{MAX_LAYERS, MAX_NAMED, MAX_OPTIONAL_ZONES, MAX_OVERRIDES};
use crate::memory::List;
use crate::path::Points;
use crate::plan::Recipes;
use crate::settings::{ActorRow, Channel, Clearing, Layer, Loft, Override, Point, Remark, SplineSettings, Style};
use crate::settings::{Zone, check};
use crate::{Error, Executor, Layout, Level, Quoted, Result, World};

/// Sets one field of a style, unless it has that value. Returns whether it differed.
macro_rules! replace {
    ($style:expr, $field:ident, $value:expr) => {{
        let value = $value;
        let differs = $style.$field != value;
        if differs {
            Arc::make_mut(&mut $style).$field = value;
        }
        differs
    }};
}

/// Setters check their input and change nothing if it is bad. They take effect at the next rebuild.
pub struct Spline {
    world: World,
    points: Points,
    /// `recipes` may hold it too, so a change makes a copy.
    style: Arc<Style>,
    edits: Edits,
    /// `None` until the first rebuild.
    recipes: Option<Arc<Recipes>>,
    /// These are the warnings about the style of the last rebuild.
    remarks: Vec<Remark>,
    level: Option<Arc<Level>>,
    layout: Arc<Layout>,
    log: ChangeLog,
}

impl Spline {
    pub fn new(world: &World) -> Self {
        let mut layout = Layout::default();
        (layout.world, layout.spline_serial) = (**world, next_serial());
        layout.workspace = Some(world.shared.workspace.clone());
        layout.surroundings = Surroundings::default().fingerprint(&layout);
        Self {
            world: world.clone(),
            points: Points::default(),
            style: world.shared.blank_style.clone(),
            edits: Edits::default(),
            recipes: None,
            remarks: Vec::new(),
            level: None,
            layout: Arc::new(layout),
            log: ChangeLog::default(),
        }
    }

    pub fn set_settings(&mut self, settings: SplineSettings) -> Result<()> {
        settings.check_in(&self.world.space())?;
        self.edits.site |= replace!(self.style, settings, settings.to_native(&self.world.space()));
        Ok(())
    }

    pub fn point_count(&self) -> usize {
        self.points.list().len()
    }

    pub fn set_points(&mut self, points: &[Point]) -> Result<()> {
        self.edit_points(0..self.point_count(), points.iter().copied().map(Ok))
    }

    /// Puts `points` in the place of the `removed` ones.
    pub fn edit_points(&mut self, removed: Range<usize>, points: impl Iterator<Item = Result<Point>>) -> Result<()> {
        self.world.with_builder(|builder| self.points.edit(removed, points, &self.world.space, &mut builder.incoming))
    }

    pub fn set_layers(&mut self, mut layers: Vec<Layer>) -> Result<()> {
        check::list("layers", &layers, MAX_LAYERS, Layer::check)?;
        settle_ids("layers", layers.iter_mut().map(|layer| &mut layer.id).collect())?;
        self.edits.style |= replace!(self.style, layers, Arc::new(layers));
        Ok(())
    }

    pub fn set_actor_rows(&mut self, mut rows: Vec<ActorRow>) -> Result<()> {
        check::list("actors", &rows, MAX_LAYERS, ActorRow::check)?;
        settle_ids("actors", rows.iter_mut().map(|row| &mut row.id).collect())?;
        self.edits.style |= replace!(self.style, rows, Arc::new(rows));
        Ok(())
    }

    pub fn set_lofts(&mut self, mut lofts: Vec<Loft>) -> Result<()> {
        check::list("lofts", &lofts, MAX_LAYERS, Loft::check)?;
        settle_ids("lofts", lofts.iter_mut().map(|loft| &mut loft.id).collect())?;
        self.edits.style |= replace!(self.style, lofts, Arc::new(lofts.into_iter().map(Arc::new).collect()));
        Ok(())
    }

    pub fn set_zones(&mut self, zones: Vec<Zone>) -> Result<()> {
        check::list("zones", &zones, MAX_NAMED, Zone::check)?;
        check_names_differ("zones", zones.iter().map(|zone| &zone.name))?;
        self.edits.site |= replace!(self.style, zones, Arc::new(zones));
        Ok(())
    }

    /// Names the zones that a preset speaks of. The spline may lack them without a warning.
    pub fn set_optional_zones(&mut self, names: Vec<String>) -> Result<()> {
        check::count("optional_zones", names.len(), MAX_OPTIONAL_ZONES)?;
        self.edits.style |= replace!(self.style, optional_zones, Arc::new(names));
        Ok(())
    }

    pub fn set_channels(&mut self, channels: Vec<Channel>) -> Result<()> {
        check::list("channels", &channels, MAX_NAMED, Channel::check)?;
        check_names_differ("channels", channels.iter().map(|channel| &channel.name))?;
        self.edits.site |= replace!(self.style, channels, Arc::new(channels));
        Ok(())
    }

    pub fn set_overrides(&mut self, overrides: Vec<Override>) -> Result<()> {
        check::list("overrides", &overrides, MAX_OVERRIDES, Override::check)?;
        self.edits.style |= replace!(self.style, overrides, Arc::new(overrides));
        Ok(())
    }

    pub fn set_clearing(&mut self, clearing: Clearing) -> Result<()> {
        clearing.check().map_err(|error| error.within("clear"))?;
        self.edits.site |= replace!(self.style, clearing, clearing);
        Ok(())
    }

    /// Lets `set` call several setters of the style, and keeps all of their changes or none.
    pub fn restyle(&mut self, set: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut draft = Self::new(&self.world);
        (draft.style, draft.edits) = (self.style.clone(), self.edits);
        set(&mut draft)?;
        (self.style, self.edits) = (draft.style.clone(), draft.edits);
        Ok(())
    }

    /// Leaves the level that it is in. It shows in the new one after its next rebuild.
    pub fn set_level(&mut self, level: Option<Arc<Level>>) -> Result<()> {
        level.iter().try_for_each(|level| level.check_space(&self.world))?;
        if self.level.as_ref().map(Arc::as_ptr) != level.as_ref().map(Arc::as_ptr) {
            self.leave_level();
            self.level = level;
        }
        Ok(())
    }

    fn leave_level(&mut self) {
        self.level.take().inspect(|level| level.publish(self.layout.spline_serial, None));
    }

    /// Whether the ground, or another spline that it depends on, changed since its last rebuild.
    pub fn is_stale(&self) -> bool {
        Surroundings::of(self.level.as_ref()).fingerprint(&self.layout) != self.layout.surroundings
    }

    /// The layout of the last rebuild that succeeded.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Lays out what changed. After an error the edits are still pending, and the last layout stays.
    pub fn rebuild(&mut self, executor: &dyn Executor) -> Result<Arc<Layout>> {
        self.edits.style |= self.edits.site;
        if self.edits.style {
            self.remarks = self.style.remarks();
        }
        let surroundings = Surroundings::of(self.level.as_ref());
        self.layout = self.world.with_builder(|builder| {
            let (points, style, edits, remarks) = (&self.points, &self.style, &self.edits, &self.remarks);
            let recipes = match &mut self.recipes {
                Some(same) if !edits.style => same,
                Some(old) => {
                    *old = Arc::new(Recipes::new(style, &self.world.space, Some(old)));
                    old
                }
                none => none.insert(builder.cookbook.find_or_make(style, &self.world.space)),
            };
            let inputs =
                Inputs { points, style, recipes, remarks, edits: *edits, surroundings: &surroundings, executor };
            builder.rebuild(&self.layout, &inputs, &mut self.log)
        })?;
        self.points.mark_built();
        if let Some((own, shared)) =
            Arc::get_mut(&mut self.style).filter(|_| self.edits.style).zip(self.recipes.as_ref())
        {
            own.layers = shared.style.layers.clone();
        }
        self.edits = Edits::default();
        // While it is held, publishing would copy the level's list.
        drop(surroundings);
        self.level.iter().for_each(|level| level.publish(self.layout.spline_serial, Some(&self.layout)));
        Ok(self.layout.clone())
    }
}

impl Drop for Spline {
    fn drop(&mut self) {
        self.leave_level();
        self.world.forget(self.layout.spline_serial);
    }
}

fn check_names_differ<'a>(field: &str, names: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut taken = IdSet::default();
    match names.enumerate().find(|(_, name)| !taken.insert(id_from_name(name))) {
        Some((index, name)) => {
            Err(Error::invalid(format!("{field}[{index}].name"), format!("another is named {}", Quoted(name))))
        }
        None => Ok(()),
    }
}

/// Refuses an id that is given twice, and gives each zero its place in the list, or the next number that is free.
fn settle_ids(field: &str, ids: List<&mut u64>) -> Result<()> {
    let mut taken = IdSet::default();
    if let Some(index) = ids.iter().position(|id| **id != 0 && !taken.insert(**id)) {
        return Err(Error::invalid(format!("{field}[{index}].id"), format!("another has the id {}", ids[index])));
    }
    for (place, id) in (1..).zip(ids).filter(|(_, id)| **id == 0) {
        *id = place;
        while !taken.insert(*id) {
            *id += 1;
        }
    }
    Ok(())
}
