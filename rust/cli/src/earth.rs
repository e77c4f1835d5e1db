//! Projects latitudes and longitudes on the plane that touches the Earth in their middle.

use glam::{DVec2, DVec3};
use splinelay_formats::toml_text::Table;

/// The semi-major axis and the squared eccentricity of WGS 84.
const EARTH_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// A latitude and a longitude, in degrees.
pub type Degrees = [f64; 2];

/// Refuses a place that is not on the Earth, with words that follow its name.
pub fn checked(latitude: f64, longitude: f64) -> Result<Degrees, String> {
    if !(latitude.abs() <= 90.0 && longitude.abs() <= 180.0) {
        return Err(format!("is at latitude {latitude} and longitude {longitude}, which is not on the Earth"));
    }
    Ok([latitude, longitude])
}

/// Gives the metres between two places, in a straight line.
pub fn chord(from: Degrees, to: Degrees) -> f64 {
    on_earth(from).distance(on_earth(to))
}

pub struct Plane {
    origin: Degrees,
    center: DVec3,
    /// These point east and south.
    axes: [DVec3; 2],
}

impl Plane {
    /// Touches the middle of the box round some places, which may lie across the date line.
    pub fn under(places: &[Degrees]) -> Self {
        let near = |longitude: f64, other: f64| longitude - 360.0 * ((longitude - other) / 360.0).round();
        let places = places.iter().map(|&[latitude, longitude]| DVec2::new(latitude, near(longitude, places[0][1])));
        let [low, high] = places.fold([DVec2::MAX, DVec2::MIN], |[low, high], place| [low.min(place), high.max(place)]);
        let middle = low.midpoint(high);
        let origin = [middle.x, near(middle.y, 0.0)].map(|degrees| (degrees * 1e7).round() / 1e7);
        let [(sine, cosine), (east, ahead)] = origin.map(|degrees| libm::sincos(degrees.to_radians()));
        let axes = [DVec3::new(-east, ahead, 0.0), DVec3::new(sine * ahead, sine * east, -cosine)];
        Self { origin, center: on_earth(origin), axes }
    }

    /// Gives the metres to the east and to the south. A place that is more than `furthest` metres from the origin is
    /// refused, with words that follow its name.
    pub fn project(&self, place: Degrees, furthest: f64) -> Result<DVec2, String> {
        let way = on_earth(place) - self.center;
        if way.length() > furthest {
            let [far, limit] = [way.length(), furthest].map(|metres| metres / 1000.0);
            return Err(format!("{far:.0} km from its middle, and the limit is {limit} km; cut out a smaller area"));
        }
        Ok(self.axes.map(|axis| way.dot(axis)).into())
    }

    /// Gives the scene's `origin`.
    pub fn origin(&self) -> Table {
        Table::default().with("latitude", self.origin[0]).with("longitude", self.origin[1])
    }
}

/// Gives a place on the ellipsoid as a vector from the Earth's centre.
fn on_earth(place: Degrees) -> DVec3 {
    let [(north, level), (east, ahead)] = place.map(|degrees| libm::sincos(degrees.to_radians()));
    let radius = EARTH_RADIUS / (1.0 - ECCENTRICITY_SQUARED * north * north).sqrt();
    DVec3::new(level * ahead, level * east, north * (1.0 - ECCENTRICITY_SQUARED)) * radius
}
