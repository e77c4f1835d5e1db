//! A spline: its points and settings, and its last good layout.

use std::ffi::CStr;
use std::ops::Range;
use std::sync::Arc;

use super::Inbox;
use super::builder::{Builder, Draft, Edits, Inputs, Memo};
use super::roads::{Attachment, Attachments};
use crate::base::check;
use crate::base::hash::{IdSet, id_from_name, next_serial};
use crate::base::jobs::Timed;
use crate::base::limits::{MAX_LAYERS, MAX_NAMED, MAX_OPTIONAL_ZONES, MAX_OVERRIDES};
use crate::base::memory::List;
use crate::base::pool::unshared;
use crate::context::{Neighbours, Surroundings};
use crate::curve::Ties;
use crate::curve::path::{Points, to_distance};
use crate::curve::shape::{MAX_STEPS, Step};

use crate::model::settings::{ActorRow, Channel, Clearing, Fill, Land, Layer, Loft};
use crate::model::settings::{Override, Point, SplineSettings, Style, Zone};
use crate::{Error, Executor, HostGround, Layout, Level, Quoted, Result, Serial, World};

/// A spline with more points than this, or with a longer path in centimetres, has enough jobs of its own for all the
/// threads.
const LARGE: (usize, f64) = (1024, 1e6);

/// Sets one field of a spline's style, unless it has that value. Returns whether it differed.
macro_rules! replace {
    ($spline:expr, $field:ident, $value:expr) => {{
        let value = $value;
        let differs = $spline.style.$field != value;
        if differs {
            $spline.note_edit();
            Arc::make_mut(&mut $spline.style).$field = value;
            $spline.edits.style = true;
        }
        differs
    }};
}

/// Setters check their input and change nothing if it is bad. They take effect at the next rebuild.
pub struct Spline {
    world: World,
    /// New splines share this, so a change makes a copy.
    style: Arc<Style>,
    /// These are part of its style too, but the layer that has [`Style`] knows no steps.
    steps: Vec<Step>,
    name: String,
    attachments: Attachments,
    edits: Edits,
    level: Option<Arc<Level>>,
    /// This is new each time that it joins a level, and zero outside one.
    membership: u64,
    /// Its level knows that it is due.
    is_announced: bool,
    /// Its level's last attempt to rebuild it ended in an error.
    pub(super) has_failed: bool,
    layout: Arc<Layout>,
    memo: Memo,
}

impl Spline {
    pub fn new(world: &World) -> Self {
        Self {
            world: world.clone(),
            style: world.shared.blank_style.clone(),
            steps: Vec::new(),
            name: String::new(),
            attachments: [None; 2],
            edits: Edits::default(),
            level: None,
            membership: 0,
            is_announced: false,
            has_failed: false,
            layout: Arc::new(Layout::blank(**world, next_serial())),
            memo: Memo::new(Points::default(), &world.shared.workspace),
        }
    }

    /// Gives a number that no other spline has, by which its level knows it.
    pub fn id(&self) -> u64 {
        self.layout.curve.spline_serial
    }

    pub fn set_settings(&mut self, settings: SplineSettings) -> Result<()> {
        settings.check_in(&self.world.space())?;
        self.edits.curve |= replace!(self, settings, settings.to_native(&self.world.space()));
        Ok(())
    }

    pub fn point_count(&self) -> usize {
        self.memo.points.list().len()
    }

    /// Gives each point's id: its own, or the one that it took from its position.
    pub fn point_ids(&self) -> impl Iterator<Item = u64> {
        self.memo.points.list().iter().map(|point| point.id)
    }

    pub fn set_points(&mut self, points: &[Point]) -> Result<()> {
        self.edit_points(0..self.point_count(), points.iter().copied().map(Ok))
    }

    /// Puts `points` in the place of the `removed` ones.
    pub fn edit_points(&mut self, removed: Range<usize>, points: impl Iterator<Item = Result<Point>>) -> Result<()> {
        self.note_edit();
        self.world
            .with_builder(|builder| self.memo.points.edit(removed, points, &self.world.space, &mut builder.incoming))
    }

    pub fn set_layers(&mut self, mut layers: Vec<Layer>) -> Result<()> {
        check::list("layers", &layers, MAX_LAYERS, Layer::check)?;
        settle_ids("layers", layers.iter_mut().map(|layer| &mut layer.id).collect())?;
        replace!(self, layers, self.world.shared.layers.lock().share(layers));
        Ok(())
    }

    pub fn set_actor_rows(&mut self, mut rows: Vec<ActorRow>) -> Result<()> {
        check::list("actors", &rows, MAX_LAYERS, ActorRow::check)?;
        settle_ids("actors", rows.iter_mut().map(|row| &mut row.id).collect())?;
        replace!(self, rows, self.world.shared.rows.lock().share(rows));
        Ok(())
    }

    pub fn set_fills(&mut self, mut fills: Vec<Fill>) -> Result<()> {
        check::list("fills", &fills, MAX_LAYERS, Fill::check)?;
        settle_ids("fills", fills.iter_mut().map(|fill| &mut fill.id).collect())?;
        replace!(self, fills, self.world.shared.fills.lock().share(fills));
        Ok(())
    }

    pub fn set_lofts(&mut self, mut lofts: Vec<Loft>) -> Result<()> {
        check::list("lofts", &lofts, MAX_LAYERS, Loft::check)?;
        settle_ids("lofts", lofts.iter_mut().map(|loft| &mut loft.id).collect())?;
        replace!(self, lofts, self.world.shared.lofts.lock().share(lofts.into_iter().map(Arc::new).collect()));
        Ok(())
    }

    pub fn set_zones(&mut self, zones: Vec<Zone>) -> Result<()> {
        check::list("zones", &zones, MAX_NAMED, Zone::check)?;
        check_names_differ("zones", zones.iter().map(|zone| &zone.name))?;
        self.edits.curve |= replace!(self, zones, Arc::new(zones));
        Ok(())
    }

    /// Names the zones that a preset speaks of. The spline may lack them without a warning.
    pub fn set_optional_zones(&mut self, names: Vec<String>) -> Result<()> {
        check::count("optional_zones", names.len(), MAX_OPTIONAL_ZONES)?;
        replace!(self, optional_zones, Arc::new(names));
        Ok(())
    }

    pub fn set_channels(&mut self, channels: Vec<Channel>) -> Result<()> {
        check::list("channels", &channels, MAX_NAMED, Channel::check)?;
        check_names_differ("channels", channels.iter().map(|channel| &channel.name))?;
        self.edits.curve |= replace!(self, channels, Arc::new(channels));
        Ok(())
    }

    pub fn set_overrides(&mut self, overrides: Vec<Override>) -> Result<()> {
        check::list("overrides", &overrides, MAX_OVERRIDES, Override::check)?;
        replace!(self, overrides, Arc::new(overrides));
        Ok(())
    }

    pub fn set_clearing(&mut self, clearing: Clearing) -> Result<()> {
        clearing.check().map_err(|error| error.within("clear"))?;
        self.edits.curve |= replace!(self, clearing, clearing);
        Ok(())
    }

    pub fn set_land(&mut self, land: Land) -> Result<()> {
        land.check()?;
        self.edits.curve |= replace!(self, land, Arc::new(land));
        Ok(())
    }

    /// Sets the modifiers that each rebuild runs on its points, before `follow_ground`. The points stay as they were given.
    pub fn set_steps(&mut self, steps: Vec<Step>) -> Result<()> {
        check::list("steps", &steps, MAX_STEPS, |step| match step.kind.is_generator {
            true => {
                Err(Error::invalid("kind", format!("expected a modifier; {} makes its own points", step.kind.name())))
            }
            false => Ok(()),
        })?;
        if self.steps != steps {
            self.note_edit();
            (self.steps, self.edits) = (steps, Edits { curve: true, style: true });
        }
        Ok(())
    }

    /// Gives it the name that other splines' warnings and holes call it by. The ids of a road's junctions and lanes come from it.
    pub fn set_name(&mut self, name: &str) {
        if self.name != name {
            self.note_edit();
            (self.name, self.edits.style) = (name.to_owned(), true);
        }
    }

    /// Holds its start and its end on other splines of its level.
    pub fn set_attachments(&mut self, attachments: [Option<Attachment>; 2]) -> Result<()> {
        for (key, attachment) in ["start_on", "end_on"].into_iter().zip(&attachments) {
            attachment.iter().try_for_each(Attachment::check).map_err(|error| error.within(key))?;
        }
        if self.attachments != attachments {
            self.note_edit();
            self.level.iter().for_each(|level| level.state.write().attach(self.id(), attachments));
            (self.attachments, self.edits) = (attachments, Edits { curve: true, style: true });
        }
        Ok(())
    }

    /// Lets `set` call several setters of the style, and keeps all of their changes or none.
    pub fn restyle(&mut self, set: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut draft = Self::new(&self.world);
        (draft.style, draft.steps, draft.edits) = (self.style.clone(), self.steps.clone(), self.edits);
        set(&mut draft)?;
        self.note_edit();
        (self.style, self.steps, self.edits) = (draft.style.clone(), std::mem::take(&mut draft.steps), draft.edits);
        Ok(())
    }

    /// Leaves the level that it is in. It shows in the new one after its next rebuild.
    pub fn set_level(&mut self, level: Option<Arc<Level>>) -> Result<()> {
        level.iter().try_for_each(|level| level.check_space(&self.world))?;
        if self.level.as_ref().map(Arc::as_ptr) != level.as_ref().map(Arc::as_ptr) {
            self.leave_level();
            if let Some(level) = level {
                level.state.write().join(self.id());
                level.state.write().attach(self.id(), self.attachments);
                (self.level, self.membership, self.is_announced) = (Some(level), next_serial(), true);
            }
        }
        Ok(())
    }

    fn leave_level(&mut self) {
        self.level.iter().for_each(|level| level.publish(self.id(), None, None, &Serial));
        (self.level, self.membership) = (None, 0);
    }

    pub(super) fn is_in(&self, level: &Level) -> bool {
        self.level.as_deref().is_some_and(|own| std::ptr::eq(own, level))
    }

    /// Tells its level that it is due.
    fn note_edit(&mut self) {
        if let Some(level) = self.level.as_ref().filter(|_| !self.is_announced) {
            level.state.write().note_edit(self.id());
            self.is_announced = true;
        }
    }

    /// Says whether the ground, or another spline that it depends on, changed since its last rebuild.
    pub fn is_stale(&self) -> bool {
        self.layout.membership != self.membership
            || self.level.iter().any(|level| level.state.read().is_stale(self.id()))
    }

    /// Gives the layout of the last rebuild that succeeded.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Lays out what changed. After an error the edits are still pending, and the last layout stays.
    pub fn rebuild(&mut self, executor: &dyn Executor) -> Result<Arc<Layout>> {
        let level = self.level.clone();
        let inbox = level.as_deref().map(Inbox::open);
        let own_inbox = inbox.as_ref().map(|inbox| inbox.id);
        // A road must show its claims before it can see its junctions.
        let (id, is_road) = (self.id(), self.is_road());
        let show = |layout: Option<&Layout>| {
            level.iter().filter(|_| is_road).for_each(|level| level.show_claims(id, layout, own_inbox))
        };
        let draft = self.chart(u64::MAX, executor).and_then(|()| {
            let draft = self.begin(0, u64::MAX, executor)?;
            show(Some(&draft.layout));
            let draft = self.pave(draft, u64::MAX, executor)?;
            self.finish(draft, u64::MAX, executor)
        });
        let draft = draft
            .inspect_err(|_| show(level.as_ref().and_then(|level| level.state.read().layout_of(id)).as_deref()))?;
        self.commit(draft, inbox.as_ref(), executor);
        Ok(self.layout.clone())
    }

    /// Lets go of its layout, and keeps what it claims of its level. It is then not due until it is edited or woken.
    /// A bake keeps all claims that way, while it lays out a few splines at a time.
    pub fn shelve(&mut self) {
        self.level.iter().for_each(|level| level.state.write().shelve(self.id()));
        self.layout = Arc::new(Layout::blank(*self.world, self.id()));
        self.memo = Memo::new(std::mem::take(&mut self.memo.points), &self.world.shared.workspace);
        self.memo.points.mark_edited();
        (self.edits, self.is_announced) = (Edits { curve: true, style: true }, false);
        self.world.forget(self.id());
    }

    /// Makes it due, as after [`Self::shelve`].
    pub fn wake(&mut self) {
        self.note_edit();
    }

    pub(super) fn is_road(&self) -> bool {
        self.style.land.road.is_some()
    }

    /// Says whether it must be charted, and then wait for all other courses.
    pub(super) fn follows_roads(&self) -> bool {
        self.is_road() && self.style.land.follow_ground.is_some()
    }

    /// Gives the ids of the splines that it is attached to.
    pub(super) fn targets(&self) -> impl Iterator<Item = u64> {
        self.attachments.iter().flatten().map(|attachment| attachment.spline)
    }

    /// Shows its level the course that it would take alone, if it is a road that follows the ground.
    pub(super) fn chart(&mut self, budget: u64, executor: &dyn Executor) -> Result<()> {
        if self.level.is_none() || !self.follows_roads() {
            self.memo.course = None;
            return Ok(());
        }
        let course =
            self.with_inputs(c"course", budget, executor, |builder, inputs, memo| builder.chart(memo, inputs))?;
        self.level.iter().for_each(|level| level.state.write().roads.network.set(self.id(), course.as_ref(), true));
        Ok(())
    }

    /// Runs the first phase of a rebuild within `budget`. Its inbox has `heard` notices so far.
    pub(super) fn begin(&mut self, heard: usize, budget: u64, executor: &dyn Executor) -> Result<Draft> {
        let is_tied = self.follows_roads() || self.attachments != [None; 2];
        let (ties, version) = match self.level.as_ref().filter(|_| is_tied).map(|level| level.state.read()) {
            Some(state) => (state.roads.ties(self.id())?, state.roads.network.versions(self.id())[0]),
            None => (Ties { anchors: self.attachments.map(|it| it.map(|_| None)), ..Ties::default() }, 0),
        };
        let mut draft = self.with_inputs(c"path", budget, executor, |builder, inputs, memo| {
            builder.begin(memo, inputs, &ties, heard)
        })?;
        unshared(&mut draft.layout).road_versions[0] = version;
        Ok(draft)
    }

    /// Ends a road's first phase, once its level has all the carriageways.
    pub(super) fn pave(&mut self, draft: Draft, budget: u64, executor: &dyn Executor) -> Result<Draft> {
        if draft.layout.carriageway.is_none() {
            return Ok(draft);
        }
        let view = self.level.as_ref().map(|level| level.state.read().roads.network.view(self.id()));
        self.with_inputs(c"junctions", budget, executor, |_, inputs, _| Builder::pave(draft, view, inputs))
    }

    /// Runs the second phase. The spline must not have been edited since the first.
    pub(super) fn finish(&mut self, draft: Draft, budget: u64, executor: &dyn Executor) -> Result<Draft> {
        self.with_inputs(c"features", budget, executor, |builder, inputs, memo| builder.finish(draft, memo, inputs))
    }

    /// Takes a finished draft as its layout, and shows that in its level.
    pub(super) fn commit(&mut self, draft: Draft, inbox: Option<&Inbox>, executor: &dyn Executor) {
        if let Some(level) = &self.level {
            level.publish(self.id(), Some(&draft.layout), inbox.map(|inbox| (inbox, draft.heard)), executor);
        }
        self.layout = draft.layout;
        self.memo.commit();
        (self.edits, self.is_announced, self.has_failed) = (Edits::default(), false, false);
    }

    /// Runs one phase of a rebuild. The host's profiler shows it under `name`.
    fn with_inputs<T>(
        &mut self,
        name: &'static CStr,
        budget: u64,
        executor: &dyn Executor,
        phase: impl FnOnce(&mut Builder, &Inputs, &mut Memo) -> Result<T>,
    ) -> Result<T> {
        let _timed = Timed::new(executor, name);
        let level = self.level.as_deref();
        let site = level.and_then(Level::site);
        let surroundings = &Surroundings {
            ground: site.as_ref().map_or(level.and_then(Level::host_ground), |site| Some(site as &dyn HostGround)),
            neighbours: level.map(|level| level as &dyn Neighbours),
            vicinity: None,
            membership: self.membership,
            news: level.map(|level| level.state.read().news(self.id())).unwrap_or_default(),
        };
        let world = self.world.with_budget(budget);
        let (old, style, steps, site) = (&self.layout, &*self.style, &self.steps[..], site.as_ref());
        let (name, is_attached) = (&self.name[..], self.attachments != [None; 2]);
        let inputs = Inputs {
            old,
            style,
            steps,
            name,
            is_attached,
            edits: self.edits,
            world,
            surroundings,
            level,
            site,
            executor,
        };
        self.world.with_builder(|builder| phase(builder, &inputs, &mut self.memo))
    }

    /// Says whether a rebuild may cast rays at the host's ground.
    pub(super) fn asks_host(&self) -> bool {
        self.style.asks_host() || self.steps.iter().any(Step::reads_ground)
    }

    pub(super) fn style(&self) -> &Style {
        &self.style
    }

    pub(super) fn is_large(&self) -> bool {
        self.point_count() > LARGE.0 || to_distance(self.layout.curve.path.length()) > LARGE.1
    }
}

impl Drop for Spline {
    fn drop(&mut self) {
        self.leave_level();
        self.world.forget(self.id());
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
