//! A junction as the stretches of the roads that lie in it.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::carriageway::{Band, Carriageway, Station};
use super::compiled::sections_of;
use super::contacts::Contact;
use super::cross_section::CrossSection;
use super::shape::Shape;
use crate::base::hash::{IdMap, fold, hash};
use crate::base::memory::List;
use crate::curve::path::{Side, Ticks};
use crate::model::settings;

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
    pub roads_key: u64,
    pub shape: Arc<OnceLock<Shape>>,
}

/// What a junction takes out of a road.
#[derive(Clone)]
pub(super) struct Gap {
    pub junction: Arc<Junction>,
    pub member: usize,
}

/// These are a road's gaps in order, each with its junction's id.
pub(super) type Gaps = List<(u64, Gap)>;

/// The keys are the signatures of their junctions.
pub(super) type Shapes = IdMap<Arc<OnceLock<Shape>>>;

impl Member {
    pub(super) fn new(road: Arc<Carriageway>, ticks @ [from, to]: [Ticks; 2]) -> Self {
        let is_ring = road.lap().is_some_and(|lap| to - from >= lap);
        let is_arm = [from > 0, to < road.length()].map(|goes_on| !is_ring && (goes_on || road.lap().is_some()));
        let arms = [(0, Side::Arriving), (1, Side::Leaving)]
            .map(|(end, side)| is_arm[end].then(|| road.cross_section(ticks[end], side)));
        let [first, last] =
            [0, 1].map(|end| arms[end].as_ref().map_or_else(|| road.station(ticks[end]), |arm| arm.station));
        let stations = [first].into_iter().chain(road.stations_between(ticks)).chain([last]).collect();
        Self { road, ticks, arms, stations }
    }

    /// Gives its part of the carriageway, from one end to the other.
    pub(super) fn bands(&self) -> impl Iterator<Item = Band> {
        self.stations.array_windows().filter(|[from, _]| !from.is_last).map(|&stations| Band(stations))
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
        let mut signature = hash(vectors.flat_map(|vector| vector.to_array()).map(f64::to_bits).chain([
            self.road.id(),
            self.road.key,
            road.serial,
        ]));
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
    pub(super) fn new(mut members: List<Member>, mut contacts: List<Arc<Contact>>, old: &Shapes) -> Self {
        members.sort_by_cached_key(Member::rank);
        contacts.sort_unstable_by_key(|contact| (contact.place.to_array().map(f64::to_bits), contact.radius.to_bits()));
        let of_contact = |contact: &Arc<Contact>| {
            let places = contact
                .patches
                .iter()
                .chain(contact.caps.iter().map(|cap| &cap.1))
                .flatten()
                .chain([&contact.place])
                .flat_map(|place| place.to_array());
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
