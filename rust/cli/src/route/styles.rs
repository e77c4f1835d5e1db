//! The little of CSS that decides which of a drawing's shapes are seen, and where.

use std::collections::HashSet;

use quick_xml::events::BytesStart;

use crate::xml::attribute;

/// Illustrator and CorelDRAW hide a layer with a class, and write their style sheet above the shapes.
#[derive(Default)]
pub struct Styles {
    hidden_classes: HashSet<String>,
}

impl Styles {
    pub fn add_sheet(&mut self, sheet: &str) {
        for (selectors, block) in sheet.split('}').filter_map(|rule| rule.split_once('{')) {
            if is_hidden(|name| property(block, name)) {
                // A comment may stand before a selector.
                let selectors = selectors.rsplit("*/").next().unwrap_or_default().split(',');
                self.hidden_classes.extend(selectors.filter_map(|it| it.trim().strip_prefix('.')).map(str::to_owned));
            }
        }
    }

    pub fn hides(&self, element: &BytesStart) -> bool {
        let style = own(element, "style").unwrap_or_default();
        let classes = own(element, "class").unwrap_or_default();
        is_hidden(|name| property(&style, name).or_else(|| own(element, name)))
            || classes.split_whitespace().any(|class| self.hidden_classes.contains(class))
    }
}

/// Tells whether the attribute `transform` alone would put the element in the wrong place.
pub fn is_placed_by_style(element: &BytesStart) -> bool {
    const ORIGIN: &str = "transform-origin";
    let style = own(element, "style").unwrap_or_default();
    let is_off_zero = |origin: String| origin.split_whitespace().any(|part| !["0", "0px"].contains(&part));
    let has_origin = || property(&style, ORIGIN).or_else(|| own(element, ORIGIN)).is_some_and(is_off_zero);
    property(&style, "transform").is_some_and(|transform| transform != "none")
        || (own(element, "transform").is_some() && has_origin())
}

fn own(element: &BytesStart, name: &str) -> Option<String> {
    attribute(element, name).ok().flatten()
}

/// Of a property that repeats, the last counts.
fn property(block: &str, name: &str) -> Option<String> {
    let (_, value) = block.rsplit(';').filter_map(|it| it.split_once(':')).find(|it| it.0.trim() == name)?;
    Some(value.trim().to_owned())
}

fn is_hidden(value_of: impl Fn(&str) -> Option<String>) -> bool {
    let is = |name: &str, wanted: &str| value_of(name).is_some_and(|value| value.trim() == wanted);
    is("display", "none") || is("visibility", "hidden")
}
