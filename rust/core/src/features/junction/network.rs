//! The roads of a level, with their contacts, their gaps and the junctions that those make.
//!
//! An update looks only at the roads that changed and at those that they touch. It makes no shape: a junction whose
//! roads are the same within its gaps keeps the shape that it had, and any other gets one when that is first asked for.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::carriageway::{Carriageway, CrossSection, Station};
use super::compiled::sections_of;
use super::contacts::{self, Contact};
use super::shape::Shape;
use super::{heights, plan};
use crate::Bounds;
use crate::base::hash::{IdMap, IdSet, fold, hash};
use crate::base::index::{BoxList, SpatialIndex};
use crate::base::memory::List;
use crate::curve::path::{Side, Ticks};
use crate::curve::{Leg, Legs, Meeting};
use crate::model::settings::{self, Network};

/// A junction takes in any stretch of road that would be shorter than this share of the road's width.
const SHORTEST_STRETCH: f64 = 0.4;

/// The stretch of one road that lies in a junction.
pub(super) struct Member {
    pub road: Arc<Carriageway>,
    /// On a ring, the second may lie past the seam.
    pub ticks: [Ticks; 2],
    /// These are where the road comes in and where it goes on, as far as it does.
    pub arms: [Option<CrossSection>; 2],
    /// These run from one end to the other.
    pub stations: List<Station>,
}

pub(super) struct Junction {
    /// The road that has the most say comes first: by priority, then by width, and then by its place.
    pub members: List<Member>,
    pub contacts: List<Arc<Contact>>,
    /// This is a hash of all that its shape and its corners depend on.
    pub signature: u64,
    /// This is a hash of which roads it joins.
    roads_key: u64,
    shape: Arc<OnceLock<Shape>>,
}

/// What a junction takes out of a road.
#[derive(Clone)]
pub(super) struct Gap {
    pub junction: Arc<Junction>,
    pub member: usize,
}

#[derive(Default)]
pub(super) struct Entry {
    pub carriageway: Option<Arc<Carriageway>>,
    /// This is the carriageway before any meeting has moved it, if it follows the ground.
    course: Option<Arc<Carriageway>>,
    contacts: List<Arc<Contact>>,
    /// These are in order, and each has its gap once an update has ended.
    stretches: List<[Ticks; 2]>,
    pub gaps: List<Option<Gap>>,
    /// These count the changes of what it builds on: the courses near it, and all the rest.
    versions: [u64; 2],
}

#[derive(Default)]
pub(crate) struct RoadNetwork {
    pub(super) roads: IdMap<Entry>,
    /// This has each road's carriageway and course, with the reach of its verges.
    index: SpatialIndex,
    pub(super) settings: Network,
    entries: List<Arc<settings::Junction>>,
    entry_places: BoxList,
    /// These roads have changed since the last update.
    changed: List<u64>,
    /// These roads are to be rebuilt.
    nudged: List<u64>,
    /// An update is under way, or was cut short by a refusal of memory.
    is_updating: bool,
}

/// What one road builds on.
#[derive(Default)]
pub(crate) struct RoadView {
    /// Each comes with its junction's id.
    pub(super) gaps: List<(u64, Gap)>,
    /// These are the carriageways that may be in the way of its verges, its own among them.
    pub(super) neighbours: List<Arc<Carriageway>>,
    pub version: u64,
}

impl Member {
    fn new(road: Arc<Carriageway>, ticks @ [from, to]: [Ticks; 2]) -> Self {
        let is_ring = road.lap().is_some_and(|lap| to - from >= lap);
        let is_arm = [from > 0, to < road.length()].map(|goes_on| !is_ring && (goes_on || road.lap().is_some()));
        let arms = [(0, Side::Arriving), (1, Side::Leaving)]
            .map(|(end, side)| is_arm[end].then(|| road.cross_section(ticks[end], side)));
        let [first, last] =
            [0, 1].map(|end| arms[end].as_ref().map_or_else(|| road.station(ticks[end]), |arm| arm.station));
        let stations = [first].into_iter().chain(road.stations_between(ticks)).chain([last]).collect();
        Self { road, ticks, arms, stations }
    }

    /// Gives the place whose zones and channels a corner takes at one of its ends.
    pub(super) fn place(&self, end: Option<usize>) -> Ticks {
        end.map_or(self.ticks[0].midpoint(self.ticks[1]), |end| self.ticks[end])
    }

    fn rank(&self) -> impl Ord + use<> {
        let widest = self.stations.iter().map(|station| station.width().round() as i64).max();
        let places = [0, self.stations.len() - 1]
            .map(|end| self.stations[end].center().to_array().map(|it| (it * 100.0) as i64));
        (Reverse(self.road.curve.settings.priority), Reverse(widest), places, self.road.key)
    }

    fn signature(&self) -> u64 {
        let Carriageway { curve, road, style, .. } = &*self.road;
        let sections =
            self.arms.iter().flatten().flat_map(|arm| arm.points.iter().copied().chain([arm.forward, arm.scale]));
        let vectors = self.stations.iter().flat_map(|station| station.edges).chain(sections);
        let mut signature =
            hash(vectors.flat_map(|vector| vector.to_array()).map(f64::to_bits).chain([self.road.id(), road.serial]));
        for at in [Some(0), Some(1), None].map(|end| self.road.onto_path(self.place(end))) {
            let zones = road
                .sources()
                .map(|source| &sections_of(style, source).zones)
                .chain(style.land.terrain.iter().map(|it| &it.zones));
            let values =
                (0..curve.channels.count()).filter_map(|channel| curve.channels.at(channel, at, Side::Leaving));
            signature = zones
                .map(|zones| self.road.is_in(zones, at).into())
                .chain(values.map(|it| it[0].to_bits()))
                .fold(signature, fold);
        }
        signature
    }

    /// Counts a place of its road as its own ticks do, if it holds that.
    pub(super) fn holding(&self, at: Ticks) -> Option<Ticks> {
        within(&self.road, self.ticks, at)
    }
}

fn within(road: &Carriageway, [from, to]: [Ticks; 2], at: Ticks) -> Option<Ticks> {
    Some(road.lap().map_or(at, |lap| from + (at - from).rem_euclid(lap))).filter(|at| (from..=to).contains(at))
}

impl Junction {
    fn new(mut members: List<Member>, mut contacts: List<Arc<Contact>>, old: &IdMap<Arc<OnceLock<Shape>>>) -> Self {
        members.sort_by_cached_key(Member::rank);
        contacts.sort_unstable_by_key(|contact| (contact.place.to_array().map(f64::to_bits), contact.radius.to_bits()));
        let of_contact = |contact: &Arc<Contact>| {
            let places = contact.patches.iter().flatten().chain([&contact.place]).flat_map(|place| place.to_array());
            let settings = contact.settings.as_ref().map_or(0, |settings| Arc::as_ptr(settings).addr() as u64);
            hash(places.chain([contact.radius]).map(f64::to_bits).chain([settings, contact.is_doubled.into()]))
        };
        // Contacts at one place may come in any order.
        let of_contacts = contacts.iter().map(of_contact).fold(0, u64::wrapping_add);
        let signature = members.iter().map(Member::signature).fold(of_contacts, fold);
        let mut keys: List<_> = members.iter().map(|member| member.road.key).collect();
        keys.sort_unstable();
        let shape = old.get(&signature).cloned().unwrap_or_default();
        Self { members, contacts, signature, roads_key: hash(keys), shape }
    }

    pub(super) fn shape(&self) -> &Shape {
        self.shape.get_or_init(|| Shape::new(self))
    }

    /// Gives its shape as something that outlives its roads.
    pub(super) fn shared_shape(&self) -> Arc<OnceLock<Shape>> {
        self.shape();
        self.shape.clone()
    }

    pub(super) fn settings(&self) -> Option<&settings::Junction> {
        self.contacts.iter().find_map(|contact| contact.settings.as_deref())
    }

    pub(super) fn arm_count(&self) -> usize {
        self.members.iter().flat_map(|member| member.arms.iter().flatten()).count()
    }
}

impl Gap {
    pub(super) fn own(&self) -> &Member {
        &self.junction.members[self.member]
    }
}

/// Gives the stretches that the contacts take out of a road, joined wherever too little would be left between two.
fn stretches_of(road: &Carriageway, contacts: &[Arc<Contact>]) -> List<[Ticks; 2]> {
    let (length, least) = (road.length(), road.ticks(SHORTEST_STRETCH * (road.road.edges[1] - road.road.edges[0])));
    let mut all = List::new();
    for contact in contacts.iter().filter(|contact| contact.is_enabled()) {
        for [from, to] in (0..2).filter(|&side| contact.roads[side] == road.id()).map(|side| contact.ticks[side]) {
            all.push(match road.lap() {
                Some(lap) => [from.rem_euclid(lap), from.rem_euclid(lap) + to - from],
                None => [if from < least { 0 } else { from }, if to > length - least { length } else { to }],
            });
        }
    }
    all.sort_unstable();
    all.dedup_by(|next, last| (next[0] < last[1] + least).then(|| last[1] = last[1].max(next[1])).is_some());
    while road.lap().is_some() && all.last().is_some_and(|last| all[0][0] + length < last[1] + least) {
        if all.len() == 1 {
            all[0] = [0, length];
            break;
        }
        let (first, last) = (all.remove(0), all.len() - 1);
        all[last][1] = all[last][1].max(first[1] + length);
    }
    all
}

impl Entry {
    fn area(&self) -> Bounds {
        let own = self.carriageway.iter().chain(&self.course);
        Bounds::holding(own.map(|road| road.boxes.bounds().grown(2.0 * road.road.reach() + 100.0).flat()))
    }

    /// Gives the carriageway that other roads take their heights from.
    fn course(&self) -> Option<&Carriageway> {
        let fixed = self.carriageway.as_ref().filter(|road| road.style.land.follow_ground.is_none());
        self.course.as_ref().or(fixed).map(Arc::as_ref).filter(|road| !road.is_attached && road.road.settings().join)
    }
}

impl RoadNetwork {
    pub(crate) fn set_settings(&mut self, settings: Network) {
        if settings.junctions != self.settings.junctions {
            // An entry that stays keeps its address, and so its junction keeps its shape.
            let kept = |(index, new): (usize, &settings::Junction)| {
                self.entries.get(index).filter(|old| ***old == *new).cloned()
            };
            let entries: List<_> = settings
                .junctions
                .iter()
                .enumerate()
                .map(|new| kept(new).unwrap_or_else(|| Arc::new(new.1.clone())))
                .collect();
            let place = |entry: &Arc<settings::Junction>| plan::box_of([entry.near.truncate()], 0.0);
            let differs =
                |index: &usize| self.entries.get(*index).map(Arc::as_ptr) != entries.get(*index).map(Arc::as_ptr);
            let indices = (0..entries.len().max(self.entries.len())).filter(differs);
            let differing = indices.flat_map(|index| self.entries.get(index).into_iter().chain(entries.get(index)));
            let reached = self.index.overlapping(differing.map(|entry| place(entry).grown(2000.0)));
            self.changed.extend(reached);
            (self.entry_places, self.entries) = (BoxList::new(entries.iter().map(place).collect()), entries);
        }
        self.settings = settings;
    }

    /// Gives the indices of the junctions' settings that no contact has taken.
    pub(crate) fn unused_settings(&self) -> Vec<usize> {
        let contacts = self.roads.values().filter(|_| !self.entries.is_empty()).flat_map(|entry| &entry.contacts);
        let used: IdSet =
            contacts.flat_map(|contact| &contact.settings).map(|it| Arc::as_ptr(it).addr() as u64).collect();
        (0..self.entries.len())
            .filter(|&index| !used.contains(&(Arc::as_ptr(&self.entries[index]).addr() as u64)))
            .collect()
    }

    /// Takes a spline's carriageway, or with `is_course` its course. The junctions wait for [`Self::update`].
    pub(crate) fn set(&mut self, id: u64, new: Option<&Arc<Carriageway>>, is_course: bool) {
        let own = |entry: &Entry| if is_course { entry.course.clone() } else { entry.carriageway.clone() };
        let old = self.roads.get(&id).and_then(own);
        if new.map(Arc::as_ptr) == old.as_ref().map(Arc::as_ptr) {
            return;
        }
        let both = [new.map(Arc::as_ref), old.as_deref()];
        let reach = 2.0 * both.iter().flatten().map(|road| road.road.reach()).fold(0.0, f64::max) + 100.0;
        let say = |road: &Carriageway| (road.curve.settings.priority, road.is_attached);
        let is_comparable = both[0].map(say) == both[1].map(say);
        let changes = Carriageway::changes(both.map(|road| road.filter(|_| is_comparable)));
        let wholes = both.iter().flatten().filter(|_| !is_comparable).map(|road| road.boxes.bounds());
        let boxes: List<_> = changes.into_iter().chain(wholes).map(|bounds| bounds.grown(reach).flat()).collect();
        let gives_heights = is_course || both.iter().flatten().any(|road| road.style.land.follow_ground.is_none());
        for other in self.index.overlapping(boxes.iter().copied()).into_iter().filter(|&other| other != id) {
            let entry = self.roads.get_mut(&other).expect("the index has only roads");
            let is_near = |road: &Arc<Carriageway>| {
                boxes.iter().any(|it| road.boxes.overlaps(&it.grown(2.0 * road.road.reach())))
            };
            let reached = [
                gives_heights && entry.course.iter().any(is_near),
                !is_course && entry.carriageway.iter().any(is_near),
            ];
            if reached.contains(&true) {
                self.nudged.push(other);
                (0..2).for_each(|kind| entry.versions[kind] += u64::from(reached[kind]));
            }
        }
        self.changed.extend((!is_course || new.is_none()).then_some(id));
        let entry = self.roads.entry(id).or_default();
        *(if is_course { &mut entry.course } else { &mut entry.carriageway }) = new.cloned();
        self.index.set(id, entry.area());
    }

    /// Brings the junctions up to date. Returns the roads that have anything new to build on.
    pub(crate) fn update(&mut self) -> List<u64> {
        if self.changed.is_empty() {
            return std::mem::take(&mut self.nudged);
        }
        if std::mem::replace(&mut self.is_updating, true) {
            self.changed.extend(self.roads.keys().copied());
            self.nudged.extend(self.roads.keys().copied());
        }
        self.changed.sort_unstable();
        self.changed.dedup();
        self.changed.retain(|id| self.roads.contains_key(id));
        let touched = self.renew_contacts();
        let (loose, old_shapes) = self.renew_stretches(&touched);
        for &(id, _) in &loose {
            while let Some(index) = self.roads[&id].gaps.iter().position(Option::is_none) {
                self.gather(id, index, &old_shapes);
            }
        }
        for (id, old) in loose {
            let entry = self.roads.get_mut(&id).expect("only roads have gaps");
            if old != gaps_signature(entry) {
                entry.versions[1] += 1;
                self.nudged.push(id);
            }
        }
        for id in self.changed.drain(..) {
            if self.roads[&id].carriageway.is_none() && self.roads[&id].course.is_none() {
                self.roads.remove(&id);
            }
        }
        self.is_updating = false;
        std::mem::take(&mut self.nudged)
    }

    /// Finds the contacts of the roads that changed. Returns those and the roads that they touch or touched.
    fn renew_contacts(&mut self) -> List<u64> {
        let is_changed = |changed: &[u64], id: &u64| changed.binary_search(id).is_ok();
        let mut found = List::new();
        for id in &self.changed {
            let joining = |id: &u64| self.roads[id].carriageway.as_deref().filter(|road| road.road.settings().join);
            let Some(road) = joining(id) else { continue };
            let others = self.index.overlapping([road.boxes.bounds()]);
            for other in
                others.iter().filter(|other| *other <= id || !is_changed(&self.changed, other)).filter_map(joining)
            {
                let settings = |bounds: &Bounds| {
                    let (mut near, center) = (List::new(), bounds.center().truncate());
                    self.entry_places.for_each(bounds, |index| near.push(&self.entries[index]));
                    near.into_iter().min_by_key(|entry| entry.near.truncate().distance(center).to_bits()).cloned()
                };
                found.extend(contacts::find([road, other], settings).into_iter().map(Arc::new));
            }
        }
        let old = self.changed.iter().flat_map(|id| &self.roads[id].contacts);
        let mut touched: List<_> =
            old.chain(&found).flat_map(|contact| contact.roads).chain(self.changed.iter().copied()).collect();
        touched.sort_unstable();
        touched.dedup();
        touched.retain(|id| self.roads.contains_key(id));
        for id in &touched {
            let entry = self.roads.get_mut(id).expect("it was looked up");
            entry.contacts.retain(|contact| !contact.roads.iter().any(|id| is_changed(&self.changed, id)));
        }
        for contact in found {
            for id in &contact.roads[..1 + usize::from(contact.roads[0] != contact.roads[1])] {
                self.roads.get_mut(id).expect("both are roads").contacts.push(contact.clone());
            }
        }
        touched
    }

    /// Gives the `touched` roads their stretches, and takes apart each junction that may differ.
    /// Returns the roads that may lack a gap, each with the signature that its gaps had, and the shapes of those junctions.
    fn renew_stretches(&mut self, touched: &[u64]) -> (List<(u64, u64)>, IdMap<Arc<OnceLock<Shape>>>) {
        let (mut loose, mut broken, mut shapes) = (List::new(), List::new(), IdMap::default());
        let is_changed = |id: &u64| self.changed.binary_search(id).is_ok();
        for &id in touched {
            let entry = self.roads.get_mut(&id).expect("it was looked up");
            loose.push((id, gaps_signature(entry)));
            let stretches =
                entry.carriageway.as_ref().map(|road| stretches_of(road, &entry.contacts)).unwrap_or_default();
            let renewed = entry.contacts.iter().filter(|contact| contact.roads.iter().any(is_changed));
            let renewed: List<_> = renewed
                .flat_map(|it| (0..2).filter(|&side| it.roads[side] == id).map(|side| it.ticks[side][0]))
                .collect();
            let mut gaps: List<_> = stretches.iter().map(|_| None).collect();
            for gap in entry.gaps.drain(..).flatten() {
                let is_reached = gap.junction.members.iter().any(|member| is_changed(&member.road.id()))
                    || renewed.iter().any(|&at| gap.own().holding(at).is_some());
                match stretches.binary_search(&gap.own().ticks).ok().filter(|_| !is_reached) {
                    Some(index) => gaps[index] = Some(gap),
                    None => broken.push(gap.junction),
                }
            }
            (entry.stretches, entry.gaps) = (stretches, gaps);
        }
        let mut listed: IdSet = touched.iter().copied().collect();
        for junction in broken {
            if shapes.insert(junction.signature, junction.shape.clone()).is_some() {
                continue;
            }
            for id in junction.members.iter().map(|member| member.road.id()) {
                let Some(entry) = self.roads.get_mut(&id) else { continue };
                loose.extend(listed.insert(id).then(|| (id, gaps_signature(entry))));
                entry.gaps.iter_mut().for_each(|gap| _ = gap.take_if(|gap| Arc::ptr_eq(&gap.junction, &junction)));
            }
        }
        (loose, shapes)
    }

    /// Makes one junction of a road's stretch and of all the stretches that contacts join to it.
    fn gather(&mut self, id: u64, index: usize, old_shapes: &IdMap<Arc<OnceLock<Shape>>>) {
        let (mut stretches, mut contacts, mut next) = (List::from(&[(id, index)][..]), List::new(), 0);
        let mut seen: IdSet = [hash([id, index as u64])].into_iter().collect();
        let locate = |id: u64, at: Ticks| {
            let Entry { carriageway, stretches, .. } = &self.roads[&id];
            let road = carriageway.as_ref().expect("a road with contacts has a carriageway");
            let after = stretches.partition_point(|stretch| stretch[0] <= road.onto_path(at));
            (id, after.checked_sub(1).unwrap_or(stretches.len() - 1))
        };
        while let Some(&own) = stretches.get(next) {
            for contact in self.roads[&own.0].contacts.iter().filter(|contact| contact.is_enabled()) {
                let end =
                    |side: usize| locate(contact.roads[side], contact.ticks[side][0].midpoint(contact.ticks[side][1]));
                let Some(side) = (0..2).find(|&side| contact.roads[side] == own.0 && end(side) == own) else {
                    continue;
                };
                let other = end(1 - side);
                contacts.extend((side == 0).then(|| contact.clone()));
                stretches.extend(seen.insert(hash([other.0, other.1 as u64])).then_some(other));
            }
            next += 1;
        }
        let member = |&(id, index): &(u64, usize)| {
            let entry = &self.roads[&id];
            Member::new(
                entry.carriageway.clone().expect("a road with stretches has a carriageway"),
                entry.stretches[index],
            )
        };
        let junction = Arc::new(Junction::new(stretches.iter().map(member).collect(), contacts, old_shapes));
        for (member, own) in junction.members.iter().enumerate() {
            let entry = self.roads.get_mut(&own.road.id()).expect("each member is a road");
            let index = entry.stretches.binary_search(&own.ticks).expect("each member is a stretch");
            entry.gaps[index] = Some(Gap { junction: junction.clone(), member });
        }
    }

    /// Gives a junction's id, which comes from its roads' keys. Junctions of the same roads count along one of those.
    fn id_of(&self, junction: &Arc<Junction>) -> u64 {
        let first = junction.members.iter().min_by_key(|member| member.road.key).expect("a junction has members");
        let gaps =
            self.roads[&first.road.id()].gaps.iter().flatten().take_while(|gap| !Arc::ptr_eq(&gap.junction, junction));
        hash([junction.roads_key, gaps.filter(|gap| gap.junction.roads_key == junction.roads_key).count() as u64])
            .max(1)
    }

    pub(super) fn gaps_of(&self, entry: &Entry) -> List<(u64, Gap)> {
        entry.gaps.iter().flatten().map(|gap| (self.id_of(&gap.junction), gap.clone())).collect()
    }

    /// Gives the counts that [`Self::meetings`] and [`Self::view`] would come with.
    pub(crate) fn versions(&self, id: u64) -> [u64; 2] {
        self.roads.get(&id).map_or([0; 2], |entry| entry.versions)
    }

    /// Gives the heights that a road which follows the ground must have where it meets others.
    pub(crate) fn meetings(&self, id: u64) -> List<Meeting> {
        let Some(own) = self.roads.get(&id).filter(|entry| entry.course.is_some()).and_then(Entry::course) else {
            return List::new();
        };
        let others = self.index.overlapping([own.boxes.bounds()]).into_iter().filter(|&other| other != id);
        heights::meetings(own, &others.filter_map(|other| self.roads[&other].course()).collect::<List<_>>())
    }

    pub(crate) fn view(&self, id: u64) -> RoadView {
        let Some(entry) = self.roads.get(&id) else { return RoadView::default() };
        let near = self.index.overlapping([entry.area()]).into_iter();
        RoadView {
            gaps: self.gaps_of(entry),
            neighbours: near.filter_map(|id| self.roads[&id].carriageway.clone()).collect(),
            version: entry.versions[1],
        }
    }
}

fn gaps_signature(entry: &Entry) -> u64 {
    hash(entry.gaps.iter().flatten().flat_map(|gap| [gap.junction.signature, gap.own().ticks[0] as u64]))
}

impl RoadView {
    /// Gives where the road's junctions lie on its path.
    pub(crate) fn gaps(&self, road: &Carriageway) -> Legs {
        Legs::union(
            self.gaps.iter().flat_map(|(_, gap)| on_path(road, Leg::new(gap.own().ticks[0], gap.own().ticks[1]))),
            &road.curve.path,
        )
    }

    /// Gives the zones that [`settings::Road::APPROACH_ZONES`] names.
    pub(crate) fn approaches(&self, road: &Carriageway) -> [Legs; 3] {
        let length = road.ticks(road.road.settings().approach).min(road.length());
        let of_ends = |ends: &[usize]| {
            let forks = self.gaps.iter().filter(|(_, gap)| gap.junction.arm_count() > 2).map(|(_, gap)| gap.own());
            let arms = forks.flat_map(|own| {
                ends.iter()
                    .filter(|&&end| own.arms[end].is_some())
                    .map(|&end| own.ticks[end] - length * (1 - end as Ticks))
            });
            Legs::union(arms.flat_map(|from| on_path(road, Leg::new(from, from + length))), &road.curve.path)
                .without(&self.gaps(road))
        };
        [of_ends(&[0, 1]), of_ends(&[0]), of_ends(&[1])]
    }
}

/// Gives the one or two parts of a leg that lie between the path's ends.
pub(super) fn on_path(road: &Carriageway, leg: Leg) -> impl Iterator<Item = Leg> + use<> {
    let length = road.length();
    let shifts = if road.lap().is_some() { -1..=1 } else { 0..=0 };
    let parts = shifts.map(move |laps| Leg {
        from: (leg.from + laps * length).max(0),
        to: (leg.to + laps * length).min(length),
        ..leg
    });
    parts.filter(|part| part.from < part.to)
}
