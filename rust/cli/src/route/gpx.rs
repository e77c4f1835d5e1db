//! Reads the tracks and the planned routes of GPX 1.0 and 1.1.

use std::path::Path;

use glam::DVec2;
use quick_xml::events::BytesStart;
use splinelay_formats::{Diagnostic, Result};

use super::check_name;
use super::survey::{Sample, Survey};
use crate::earth;
use crate::xml::{Outcome, Visitor, number, walk};

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Track,
    Segment,
    Route,
    Point,
    /// Garmin's planners keep the road from one point of a route to the next in these.
    RoadPoint,
    Name,
    Elevation,
    Other,
}

struct Parser {
    survey: Survey,
    /// The elements that are open, from the root down.
    open: Vec<Element>,
    /// The name of the track or route that is open, and the index of its first part in the survey.
    name: String,
    first_part: usize,
    /// The point that is open, until it has gone into the survey.
    sample: Option<Sample>,
    elevation: String,
}

pub fn read(path: &Path, text: &str) -> Result<Survey> {
    let mut parser = Parser {
        survey: Survey::new(true),
        open: Vec::new(),
        name: String::new(),
        first_part: 0,
        sample: None,
        elevation: String::new(),
    };
    walk(path, text, &mut parser)?;
    if parser.survey.is_empty() {
        return Err(Diagnostic::new(path, "has no route; expected <trk> or <rte> with points, and not only waypoints"));
    }
    Ok(parser.survey)
}

impl Parser {
    fn finish_point(&mut self) -> Outcome {
        let Some(sample) = self.sample.take() else { return Ok(()) };
        let track = self.survey.tracks.len() - 1;
        self.survey.add_sample(track, sample).map_err(|why| (String::new(), why))
    }
}

impl Visitor for Parser {
    const ROOT: &str = "gpx";
    const FORMAT: &str = "GPX";

    fn open(&mut self, element: &BytesStart, depth: usize) -> Outcome {
        let blame = |why: String| (element.name().0.to_owned(), why);
        let kind = match (self.open.last(), element.local_name().as_ref()) {
            (_, "trk") if depth == 2 => Element::Track,
            (_, "rte") if depth == 2 => Element::Route,
            (Some(Element::Track), "trkseg") => Element::Segment,
            (Some(Element::Segment), "trkpt") | (Some(Element::Route), "rtept") => Element::Point,
            (Some(Element::Track | Element::Route), "name") => Element::Name,
            (Some(Element::Point), "ele") => Element::Elevation,
            (_, "rpt") if self.open.get(1..3) == Some(&[Element::Route, Element::Point]) => Element::RoadPoint,
            _ => Element::Other,
        };
        self.open.push(kind);
        if matches!(kind, Element::Track | Element::Route) {
            self.name.clear();
            self.first_part = self.survey.tracks.len();
        }
        if matches!(kind, Element::Segment | Element::Route) {
            self.survey.add_track("", kind == Element::Segment).map_err(blame)?;
        }
        if matches!(kind, Element::Point | Element::RoadPoint) {
            self.finish_point()?;
            let [north, east] = earth::checked(number(element, "lat")?, number(element, "lon")?).map_err(blame)?;
            self.sample = Some(Sample { place: DVec2::new(east, north), ..Sample::default() });
        }
        Ok(())
    }

    fn text(&mut self, text: &str, _: usize) -> Outcome {
        match self.open.last() {
            Some(Element::Name) => self.name += text,
            Some(Element::Elevation) => self.elevation += text,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, _: usize) -> Outcome {
        match self.open.pop() {
            Some(Element::Name) => check_name(&self.name).map_err(|why| ("name".into(), why))?,
            Some(Element::Elevation) => {
                let text = std::mem::take(&mut self.elevation).trim().replace(',', ".");
                let height = (!text.is_empty()).then(|| text.parse::<f64>()).transpose();
                let height = height.map_err(|_| ("ele".into(), "expected a number".into()))?;
                if let Some(sample) = &mut self.sample {
                    // Some receivers write NaN until they have a fix.
                    sample.height = height.filter(|it| !it.is_nan());
                }
            }
            Some(Element::Point | Element::RoadPoint) => self.finish_point()?,
            Some(Element::Track | Element::Route) => {
                self.survey.tracks[self.first_part..].iter_mut().for_each(|part| part.name.clone_from(&self.name));
            }
            _ => {}
        }
        Ok(())
    }
}
