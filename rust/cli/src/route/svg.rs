//! Reads the paths and the basic shapes of an SVG file, in the user units of its root.

use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;

use glam::{DAffine2, DVec2};
use quick_xml::events::BytesStart;
use splinelay_formats::{Diagnostic, Result};
use svgtypes::{
    Length, LengthUnit, NumberListParser, PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser,
};

use super::Tally;
use super::drawing::{Drawing, Span, Stroke};
use super::styles::{Styles, is_placed_by_style};
use crate::xml::{Outcome, Visitor, attribute, fault, walk};

/// The time that an arc takes grows with its radii, so no number may be larger than this, and no arc flatter.
const LARGEST: f64 = 1e9;
const FLATTEST_ARC: f64 = 1e4;
const SHAPES: [&str; 7] = ["path", "line", "polyline", "polygon", "rect", "circle", "ellipse"];

#[derive(Default)]
struct Parser {
    drawing: Drawing,
    /// Each open element has its transform to the root, or `None` if nothing in it is drawn.
    open: Vec<Option<DAffine2>>,
    left_out: BTreeSet<&'static str>,
    tally: Tally,
    styles: Styles,
    /// The text of the `<style>` element that is open.
    sheet: Option<String>,
}

pub fn read(path: &Path, text: &str) -> Result<Drawing> {
    let mut parser = Parser::default();
    walk(path, text, &mut parser)?;
    let Parser { mut drawing, left_out, .. } = parser;
    drawing.notes.extend(left_out.iter().map(|what| format!("{what} are left out; convert them to plain paths")));
    if drawing.figures.is_empty() {
        let reasons: String = drawing.notes.iter().map(|note| format!(". Its {note}")).collect();
        return Err(Diagnostic::new(path, format!("has no route; expected a visible <path> or shape{reasons}")));
    }
    Ok(drawing)
}

impl Visitor for Parser {
    const ROOT: &str = "svg";
    const FORMAT: &str = "SVG";

    fn open(&mut self, element: &BytesStart, depth: usize) -> Outcome {
        let name = element.local_name();
        let name: &str = name.as_ref();
        self.sheet = (name == "style").then(String::new);
        let outer = self.open.last().copied().unwrap_or(Some(DAffine2::IDENTITY));
        let outer = outer.filter(|_| !self.styles.hides(element));
        let is_group = depth == 1 || ["g", "a", "switch"].contains(&name);
        let Some(outer) = outer.filter(|_| is_group || SHAPES.contains(&name)) else {
            let unread = [("use", "clones (<use>)"), ("svg", "nested <svg> elements"), ("text", "texts")];
            self.left_out.extend(unread.iter().find(|it| it.0 == name && outer.is_some()).map(|it| it.1));
            self.open.push(None);
            return Ok(());
        };
        if is_placed_by_style(element) {
            self.left_out.insert("shapes with a CSS transform or a transform-origin");
            self.open.push(None);
            return Ok(());
        }
        let text = attribute(element, "transform")?.filter(|text| text != "none").unwrap_or_default();
        let own = svgtypes::Transform::from_str(&text).map_err(|why| fault(element, "transform", why.to_string()))?;
        let transform = outer * DAffine2::from_cols_array(&[own.a, own.b, own.c, own.d, own.e, own.f]);
        self.open.push(is_group.then_some(transform));
        if is_group {
            return Ok(());
        }

        let Some(data) = path_data(element, name)? else {
            self.left_out.insert("shapes with sizes in % or em");
            return Ok(());
        };
        let label = attribute(element, "inkscape:label")?.or(attribute(element, "id")?).unwrap_or_default();
        let blame = |why| if name == "path" { fault(element, "d", why) } else { (name.to_owned(), why) };
        check_numbers(&data).map_err(blame)?;
        let strokes = self.strokes(&data, &label, &transform).map_err(blame)?;
        self.drawing.figures.extend((!strokes.is_empty()).then_some((label, strokes)));
        Ok(())
    }

    fn text(&mut self, text: &str, _: usize) -> Outcome {
        if let Some(sheet) = &mut self.sheet {
            sheet.push_str(text);
        }
        Ok(())
    }

    fn close(&mut self, _: usize) -> Outcome {
        if let Some(sheet) = self.sheet.take() {
            self.styles.add_sheet(&sheet);
        }
        self.open.pop();
        Ok(())
    }
}

impl Parser {
    /// Gives a stroke for each subpath that draws something.
    fn strokes(&mut self, data: &str, label: &str, transform: &DAffine2) -> std::result::Result<Vec<Stroke>, String> {
        let mut strokes = Vec::new();
        let mut stroke = Stroke::default();
        let [mut start, mut pen] = [DVec2::ZERO; 2];
        let place = |x: f64, y: f64| transform.transform_point2(DVec2::new(x, y));
        for segment in SimplifyingPathParser::from(data) {
            self.tally.add_point()?;
            let (handles, to) = match segment.map_err(|why| why.to_string())? {
                SimplePathSegment::MoveTo { x, y } => {
                    strokes.extend(Some(std::mem::take(&mut stroke)).filter(|stroke| !stroke.spans.is_empty()));
                    [start, pen] = [place(x, y); 2];
                    continue;
                }
                SimplePathSegment::LineTo { x, y } => (None, place(x, y)),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    (Some([place(x1, y1), place(x2, y2)]), place(x, y))
                }
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    (Some([pen, place(x, y)].map(|end| end.lerp(place(x1, y1), 2.0 / 3.0))), place(x, y))
                }
                SimplePathSegment::ClosePath => {
                    stroke.is_closed = true;
                    (None, start)
                }
            };
            if !handles.into_iter().flatten().chain([pen, to]).all(|point| point.length() <= LARGEST) {
                return Err(format!("reaches more than {LARGEST} units from the origin"));
            }
            if stroke.spans.is_empty() {
                self.tally.add_route(label)?;
            }
            stroke.spans.push(Span { from: pen, handles, to });
            pen = to;
        }
        strokes.extend(Some(stroke).filter(|stroke| !stroke.spans.is_empty()));
        Ok(strokes)
    }
}

/// Refuses the path data that would cost the parser more than its length warrants.
fn check_numbers(data: &str) -> std::result::Result<(), String> {
    /// The parser calls itself for each command that draws nothing.
    const MOST_IDLE: usize = 100;
    /// An arc whose chord is a smaller share of its radius may draw nothing.
    const SHORTEST_ARC: f64 = 1e-9;
    let mut idle = 0;
    let [mut start, mut pen] = [DVec2::ZERO; 2];
    for segment in PathParser::from(data) {
        let segment = segment.map_err(|why| why.to_string())?;
        let to = end_of(&segment, pen, start);
        let is_idle = match segment {
            PathSegment::ClosePath { .. } => true,
            PathSegment::EllipticalArc { rx, ry, .. } => {
                let [least, most] = [rx.abs().min(ry.abs()), rx.abs().max(ry.abs())];
                let furthest = pen.abs().max(to.abs()).max_element();
                if most.max(furthest) > LARGEST || (least > 0.0 && most > least * FLATTEST_ARC) {
                    return Err("has an arc that is too large or too flat".into());
                }
                pen.distance(to) < most * SHORTEST_ARC
            }
            _ => false,
        };
        idle = if is_idle { idle + 1 } else { 0 };
        if idle > MOST_IDLE {
            return Err(format!("draws nothing more than {MOST_IDLE} times in a row"));
        }
        pen = to;
        if matches!(segment, PathSegment::MoveTo { .. }) {
            start = to;
        }
    }
    Ok(())
}

/// Gives the place where a command leaves the pen. `start` is that of the subpath.
fn end_of(segment: &PathSegment, pen: DVec2, start: DVec2) -> DVec2 {
    let from = |is_absolute: bool| if is_absolute { DVec2::ZERO } else { pen };
    match *segment {
        PathSegment::ClosePath { .. } => start,
        PathSegment::HorizontalLineTo { abs, x } => pen.with_x(from(abs).x + x),
        PathSegment::VerticalLineTo { abs, y } => pen.with_y(from(abs).y + y),
        PathSegment::MoveTo { abs, x, y }
        | PathSegment::LineTo { abs, x, y }
        | PathSegment::CurveTo { abs, x, y, .. }
        | PathSegment::SmoothCurveTo { abs, x, y, .. }
        | PathSegment::Quadratic { abs, x, y, .. }
        | PathSegment::SmoothQuadratic { abs, x, y }
        | PathSegment::EllipticalArc { abs, x, y, .. } => from(abs) + DVec2::new(x, y),
    }
}

/// Gives the path that SVG defines for a shape, or `None` if its size depends on the page or on a font.
fn path_data(element: &BytesStart, name: &str) -> Outcome<Option<String>> {
    let attributes: &[&str] = match name {
        "path" => return Ok(Some(attribute(element, "d")?.filter(|data| data != "none").unwrap_or_default())),
        "polyline" | "polygon" => {
            let points = attribute(element, "points")?.unwrap_or_default();
            if let Some(why) = NumberListParser::from(points.trim()).find_map(std::result::Result::err) {
                return Err(fault(element, "points", why.to_string()));
            }
            let end = if name == "polygon" { "Z" } else { "" };
            return Ok(Some(if points.trim().is_empty() { String::new() } else { format!("M{points}{end}") }));
        }
        "line" => &["x1", "y1", "x2", "y2"],
        "rect" => &["x", "y", "width", "height", "rx", "ry"],
        "circle" => &["cx", "cy", "r", "r"],
        _ => &["cx", "cy", "rx", "ry"],
    };
    let mut sizes = [None; 6];
    for (size, name) in sizes.iter_mut().zip(attributes) {
        let Some(text) = attribute(element, name)?.filter(|text| text != "auto") else { continue };
        let length = Length::from_str(text.trim()).map_err(|why| fault(element, name, why.to_string()))?;
        let per_inch = match length.unit {
            LengthUnit::None | LengthUnit::Px => 96.0,
            LengthUnit::In => 1.0,
            LengthUnit::Cm => 2.54,
            LengthUnit::Mm => 25.4,
            LengthUnit::Pt => 72.0,
            LengthUnit::Pc => 6.0,
            _ => return Ok(None),
        };
        *size = Some(length.number * (96.0 / per_inch));
    }
    let [x, y, across, down, ..] = sizes.map(Option::unwrap_or_default);
    let radii = |a: Option<f64>, b: Option<f64>| [a.or(b), b.or(a)].map(|radius| radius.unwrap_or_default().max(0.0));
    Ok(Some(match name {
        "line" => format!("M{x} {y} {across} {down}"),
        "rect" if across.min(down) <= 0.0 => String::new(),
        "rect" => {
            let [rx, ry] = radii(sizes[4], sizes[5]);
            let [rx, ry] = [rx.min(across / 2.0), ry.min(down / 2.0)];
            let [wide, high] = [across - 2.0 * rx, down - 2.0 * ry];
            let arc = format!("a{rx} {ry} 0 0 1");
            format!(
                "M{} {y}h{wide}{arc} {rx} {ry}v{high}{arc} -{rx} {ry}h-{wide}{arc} -{rx} -{ry}v-{high}{arc} {rx} -{ry}Z",
                x + rx
            )
        }
        _ => {
            let [rx, ry] = radii(sizes[2], sizes[3]);
            format!("M{} {y}A{rx} {ry} 0 0 1 {} {y}A{rx} {ry} 0 0 1 {0} {y}Z", x + rx, x - rx)
        }
    }))
}
