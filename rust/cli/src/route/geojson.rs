//! Reads the lines and the outlines of GeoJSON (RFC 7946).

use std::path::Path;

use glam::DVec2;
use serde_json::Value;
use splinelay_formats::{Diagnostic, Result};

use super::WIDTHS;
use super::survey::{Sample, Survey};

/// The field that is wrong, and what is wrong with it. Each caller puts its own part of the field's name in front.
type Outcome = std::result::Result<(), (String, String)>;

/// What a feature says of all its lines.
#[derive(Clone, Copy, Default)]
struct Properties<'a> {
    name: &'a str,
    width: Option<f64>,
}

struct Reader {
    survey: Survey,
    points: usize,
    unread_widths: usize,
}

pub fn read(path: &Path, text: &str) -> Result<Survey> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line + error.column().saturating_sub(1);
        Diagnostic::new(path, format!("is not valid JSON: {error}")).at(text, at..at + 1)
    })?;
    let mut reader = Reader { survey: Survey::new(true), points: 0, unread_widths: 0 };
    let outcome = reader.object(&root, Properties::default());
    outcome.map_err(|(key, why)| Diagnostic::new(path, why).with_key(key.trim_start_matches('.')))?;
    let Reader { mut survey, points, unread_widths } = reader;
    if survey.is_empty() {
        return Err(Diagnostic::new(path, "has no route; expected a LineString or a Polygon, and not only points"));
    }
    for (count, what) in
        [(points, "Point and MultiPoint geometries"), (unread_widths, "widths that are no metres from 0.1 to 500")]
    {
        survey.notes.extend((count > 0).then(|| format!("{what} are left out ({count})")));
    }
    Ok(survey)
}

fn refuse(key: &str, why: &str) -> Outcome {
    Err((key.to_owned(), why.to_owned()))
}

fn under(field: &str, outcome: Outcome) -> Outcome {
    outcome.map_err(|(key, why)| (format!(".{field}{key}"), why))
}

fn each(list: &Value, mut visit: impl FnMut(&Value) -> Outcome) -> Outcome {
    let Some(items) = list.as_array() else { return refuse("", "expected a list") };
    let mut items = items.iter().enumerate();
    items.try_for_each(|(index, item)| visit(item).map_err(|(key, why)| (format!("[{index}]{key}"), why)))
}

impl Reader {
    fn object(&mut self, object: &Value, properties: Properties) -> Outcome {
        // Before 2016 a file could name another system of coordinates, and GIS programs still write that.
        if let Some(system) = object["crs"]["properties"]["name"].as_str()
            && !["CRS84", "CRS84h", ":4326", ":4979", ":4258", ":4269"].iter().any(|known| system.ends_with(known))
        {
            return refuse(".crs", "expected longitudes and latitudes; export the file in WGS 84 (EPSG:4326)");
        }
        let mut lines = |depth| under("coordinates", self.lines(&object["coordinates"], depth, properties));
        match object["type"].as_str().unwrap_or_default() {
            "LineString" => lines(0),
            "MultiLineString" | "Polygon" => lines(1),
            "MultiPolygon" => lines(2),
            "Point" | "MultiPoint" => {
                self.points += 1;
                Ok(())
            }
            "FeatureCollection" => under("features", each(&object["features"], |it| self.object(it, properties))),
            "GeometryCollection" => under("geometries", each(&object["geometries"], |it| self.object(it, properties))),
            "Feature" if object["geometry"].is_null() => Ok(()),
            "Feature" => {
                let properties = self.properties(object);
                under("geometry", self.object(&object["geometry"], properties))
            }
            _ => {
                refuse(".type", "is not GeoJSON; expected FeatureCollection, Feature or a geometry such as LineString")
            }
        }
    }

    fn properties<'a>(&mut self, feature: &'a Value) -> Properties<'a> {
        let find = |name: &str| {
            let mut all = feature["properties"].as_object()?.iter();
            all.find(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_null()).map(|(_, value)| value)
        };
        // OpenStreetMap's tags come as text, such as "7.5" or "7,5 m".
        let from_text = |text: &str| text.trim().trim_end_matches('m').trim().replace(',', ".").parse().ok();
        let width = find("width").map(|width| width.as_f64().or_else(|| from_text(width.as_str()?)));
        let width = width.map(|width| width.filter(|width| WIDTHS.contains(width)));
        self.unread_widths += usize::from(width == Some(None));
        let name = find("name").and_then(Value::as_str).or(feature["id"].as_str());
        Properties { name: name.unwrap_or_default(), width: width.flatten() }
    }

    /// Reads the lines that lie `depth` lists deep.
    fn lines(&mut self, list: &Value, depth: usize, properties: Properties) -> Outcome {
        if depth > 0 {
            return each(list, |inner| self.lines(inner, depth - 1, properties));
        }
        let track = self.survey.add_track(properties.name, false).map_err(|why| (String::new(), why))?;
        each(list, |position| {
            let has_height = position[2].is_null() || position[2].is_number();
            let (Some(east), Some(north), true) = (position[0].as_f64(), position[1].as_f64(), has_height) else {
                return refuse("", "expected numbers: [longitude, latitude] or [longitude, latitude, height]");
            };
            let place = DVec2::new(east, north);
            let sample = Sample { place, height: position[2].as_f64(), width: properties.width, shift: None };
            self.survey.add_sample(track, sample).map_err(|why| (String::new(), why))
        })
    }
}
