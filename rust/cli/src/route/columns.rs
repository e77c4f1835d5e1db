//! What the header of a table says about its columns.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    X,
    Y,
    Longitude,
    Latitude,
    Height,
    Width,
    LeftWidth,
    RightWidth,
    /// It says which route a row belongs to.
    Route,
    /// It names the routes if rows share its values, and else only the points.
    Label,
}

/// Names are compared in lower case, with only their letters and digits.
const NAMES: [(Meaning, &[&str]); 10] = [
    (Meaning::X, &["x", "east", "easting", "posx", "positionx", "xcoord"]),
    (Meaning::Y, &["y", "north", "northing", "posy", "positiony", "ycoord"]),
    (Meaning::Longitude, &["lon", "lng", "long", "longitude"]),
    (Meaning::Latitude, &["lat", "latitude"]),
    (Meaning::Height, &["z", "ele", "elev", "elevation", "alt", "altitude", "height", "posz", "positionz", "zcoord"]),
    (Meaning::Width, &["width", "w"]),
    (Meaning::LeftWidth, &["left", "widthleft", "leftwidth", "wleft", "wtrleft"]),
    (Meaning::RightWidth, &["right", "widthright", "rightwidth", "wright", "wtrright"]),
    (Meaning::Route, &["route", "track", "path", "spline", "routeid", "trackid", "pathid", "trackfid"]),
    (Meaning::Label, &["name", "id"]),
];
/// Each has its length in metres.
const UNITS: [(&[&str], f64); 6] = [
    (&["m", "metres", "meters"], 1.0),
    (&["mm"], 0.001),
    (&["cm"], 0.01),
    (&["km"], 1000.0),
    (&["ft", "feet"], 0.3048),
    (DEGREES, 1.0),
];
const DEGREES: &[&str] = &["deg", "degrees"];

#[derive(Clone)]
pub struct Column {
    pub index: usize,
    pub title: String,
    pub meaning: Option<Meaning>,
    /// The length of the unit that the title names, in metres.
    pub unit: Option<f64>,
}

impl Column {
    /// Reads a title such as `x`, `x_m` or `Elevation (ft)`.
    fn new(index: usize, title: &str) -> Self {
        let lower = title.to_lowercase();
        let mut words: Vec<_> = lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let unit = words.last().and_then(|last| UNITS.iter().find(|unit| unit.0.contains(last))).map(|unit| unit.1);
        let is_angle = words.last().is_some_and(|last| DEGREES.contains(last));
        words.truncate(words.len() - usize::from(unit.is_some()));
        let name = words.concat();
        let meaning = NAMES.iter().find(|known| known.1.contains(&name.as_str())).map(|known| known.0);
        let meaning = match meaning {
            Some(Meaning::X | Meaning::Longitude) if is_angle => Some(Meaning::Longitude),
            Some(Meaning::Y | Meaning::Latitude) if is_angle => Some(Meaning::Latitude),
            other => other.filter(|_| !is_angle),
        };
        Self { index, title: title.trim_start_matches('#').trim().to_owned(), meaning, unit }
    }
}

pub struct Header {
    pub columns: Vec<Column>,
    pub is_geographic: bool,
}

impl Header {
    /// Gives `None` unless the titles name both coordinates of a place. Of two columns with one meaning, the first counts.
    pub fn new<'a>(titles: impl Iterator<Item = &'a str>) -> Option<Self> {
        let columns = titles.enumerate().map(|(index, title)| Column::new(index, title)).collect();
        let mut header = Self { columns, is_geographic: false };
        let has = |both: [Meaning; 2]| both.into_iter().all(|meaning| header.find(meaning).is_some());
        let is_plan = has([Meaning::X, Meaning::Y]);
        header.is_geographic = has([Meaning::Longitude, Meaning::Latitude]);
        (is_plan || header.is_geographic).then_some(header)
    }

    pub fn find(&self, meaning: Meaning) -> Option<&Column> {
        self.columns.iter().find(|column| column.meaning == Some(meaning))
    }

    /// Gives the columns of the east, the north, the height, the width, and the widths to the left and to the right.
    pub fn numbers(&self) -> [Option<&Column>; 6] {
        let [east, north] =
            if self.is_geographic { [Meaning::Longitude, Meaning::Latitude] } else { [Meaning::X, Meaning::Y] };
        [east, north, Meaning::Height, Meaning::Width, Meaning::LeftWidth, Meaning::RightWidth].map(|it| self.find(it))
    }
}
