//! Reads a map's patches, and steps over everything else.

use glam::{DVec2, DVec3, DVec4};
use splinelay_core::memory::List;
use splinelay_core::patch::{ControlPoint, MAX_SEGMENTS, MAX_SIDE, Segments, check_side};

use super::source::Source;
use super::tokens::{Parsed, Token, Tokens};
use super::{MapOptions, MapPatch, MapPoint};
use crate::text::count_line_ends;

/// In the whole map.
const MAX_POINTS: usize = 4_000_000;
const NO_TEXTURE: [&str; 2] = ["NULL", "_emptyname"];

struct Parser<'a> {
    source: &'a Source,
    options: &'a MapOptions,
    tokens: Tokens<'a>,
    patches: List<MapPatch>,
    point_count: usize,
}

pub(super) fn patches(source: &Source, options: &MapOptions) -> Parsed<Vec<MapPatch>> {
    let units = source.units();
    let mut parser = Parser { source, options, tokens: Tokens::new(&units), patches: List::new(), point_count: 0 };
    parser.map()?;
    let (mut line, mut counted) = (1, 0);
    for patch in &mut parser.patches {
        line += count_line_ends(&units[counted..patch.keyword.start]);
        (patch.line, counted) = (line, patch.keyword.start);
    }
    Ok(parser.patches.into())
}

fn number(token: Token, what: &str) -> Parsed<f64> {
    let parsed = str::from_utf8(token.text).ok().and_then(|text| text.parse::<f64>().ok());
    parsed.filter(|number| number.is_finite()).ok_or_else(|| token.expected(what))
}

fn is_patch_keyword(word: &[u8]) -> bool {
    word.get(..8).is_some_and(|start| start.eq_ignore_ascii_case(b"patchDef"))
}

impl<'a> Parser<'a> {
    fn map(&mut self) -> Parsed<()> {
        if self.tokens.peek()?.text.eq_ignore_ascii_case(b"Version") {
            self.tokens.next()?;
            number(self.tokens.next()?, "the version's number")?;
        }
        for entity in 0.. {
            self.tokens.expect("{", "to start an entity")?;
            self.entity(entity)?;
            if self.tokens.peek()?.text.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn entity(&mut self, entity: usize) -> Parsed<()> {
        loop {
            let token = self.tokens.next()?;
            match token.text {
                b"}" => return Ok(()),
                b"{" if is_patch_keyword(self.tokens.peek()?.text) => self.patch(entity)?,
                b"{" => self.skip_brush(token)?,
                _ if token.is_quoted() => self.skip_value()?,
                _ => {
                    return Err(token.expected("a quoted key, `{` to start a brush or patch, or `}` to end the entity"));
                }
            }
        }
    }

    fn skip_value(&mut self) -> Parsed<()> {
        let value = self.tokens.next()?;
        if value.is_quoted() { Ok(()) } else { Err(value.expected("the key's value, in quotes")) }
    }

    fn skip_brush(&mut self, opening: Token<'a>) -> Parsed<()> {
        let (mut depth, mut token) = (1_usize, opening);
        while depth > 0 {
            let previous = token.text;
            token = if previous == b")" { self.tokens.next_or_texture()? } else { self.tokens.next()? };
            match token.text {
                b"{" => depth += 1,
                b"}" => depth -= 1,
                // Without the second test, a lost brace would hide patches.
                text if text.is_empty() || (previous == b"{" && is_patch_keyword(text)) => {
                    return Err(opening.fault("expected `}` to end the brush that starts here"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn patch(&mut self, entity: usize) -> Parsed<()> {
        let keyword = self.tokens.next()?;
        // The word may be as long as the file, so only enough of it is copied to tell it from each keyword.
        let start = &keyword.text[..keyword.text.len().min("patchDef2WS".len() + 1)];
        let (has_subdivisions, has_color_keyword) = match &start.to_ascii_lowercase()[..] {
            b"patchdef2" => (false, false),
            b"patchdef3" => (true, false),
            b"patchdef2ws" => (false, true),
            b"patchdef3ws" => (true, true),
            _ => return Err(keyword.expected("`patchDef2`, `patchDef3`, `patchDef2WS` or `patchDef3WS`")),
        };
        self.tokens.expect("{", "to start the patch")?;
        let texture = self.texture()?;

        self.tokens.expect("(", "to start the patch's header")?;
        let (columns, rows) = (self.side("columns")?, self.side("rows")?);
        let segments = if has_subdivisions { [self.segments()?, self.segments()?] } else { [Segments::Automatic; 2] };
        let header = if has_subdivisions { "a header of 7 numbers" } else { "a header of 5 numbers" };
        for _ in 0..3 {
            number(self.tokens.next()?, header)?;
        }
        self.tokens.expect(")", format_args!("to end {header}"))?;
        self.point_count += columns * rows;
        if self.point_count > MAX_POINTS {
            return Err(keyword.fault(format!("the map has more than {MAX_POINTS} control points, which is the limit")));
        }

        let points = self.points(columns, rows)?;
        while self.tokens.peek()?.is_quoted() {
            self.tokens.next()?;
            self.skip_value()?;
        }
        self.tokens.expect("}", "to end the patch")?;
        self.tokens.expect("}", "to end the patch's primitive")?;
        let keyword = keyword.span();
        self.patches.push(MapPatch {
            texture,
            entity,
            line: 0,
            columns,
            rows,
            segments,
            keyword,
            has_color_keyword,
            points,
        });
        Ok(())
    }

    fn texture(&mut self) -> Parsed<String> {
        let token = self.tokens.next_or_texture()?;
        if matches!(token.text, b"" | b"(" | b")" | b"}") {
            return Err(token.expected("a texture's name"));
        }
        let (span, quotes) = (token.span(), usize::from(token.is_quoted()));
        let name = self.source.text(span.start + quotes..span.end - quotes);
        Ok(if NO_TEXTURE.iter().any(|none| none.eq_ignore_ascii_case(&name)) {
            String::new()
        } else {
            name.into_owned()
        })
    }

    fn side(&mut self, name: &str) -> Parsed<usize> {
        let token = self.tokens.next()?;
        let count = number(token, "").ok().filter(|count| count.fract() == 0.0).map(|count| count as usize);
        count
            .filter(|&count| check_side(name, count).is_ok())
            .ok_or_else(|| token.expected(&format!("an odd number of {name} from 3 to {MAX_SIDE}")))
    }

    fn segments(&mut self) -> Parsed<Segments> {
        let token = self.tokens.next()?;
        match number(token, "").ok().filter(|count| count.fract() == 0.0) {
            Some(-1.0) => Ok(Segments::Automatic),
            Some(0.0) => Ok(self.options.zero_subdivisions),
            Some(count) if (1.0..=MAX_SEGMENTS.into()).contains(&count) => Ok(Segments::Fixed(count as u32)),
            _ => Err(token.expected(&format!("a whole number of subdivisions from -1 to {MAX_SEGMENTS}"))),
        }
    }

    fn points(&mut self, columns: usize, rows: usize) -> Parsed<Vec<MapPoint>> {
        let mut points = List::with_capacity(columns * rows);
        self.tokens.expect("(", "to start the control points")?;
        for column in 1..=columns {
            self.tokens.expect("(", format_args!("to start column {column} of {columns}"))?;
            for row in 1..=rows {
                self.tokens.expect("(", format_args!("to start point {row} of {rows}"))?;
                points.push(self.point()?);
            }
            self.tokens.expect(")", format_args!("to end a column of {rows} points"))?;
        }
        self.tokens.expect(")", format_args!("after {columns} columns"))?;
        Ok(points.into())
    }

    fn point(&mut self) -> Parsed<MapPoint> {
        let first = self.tokens.peek()?;
        let (mut numbers, mut color_span) = ([1.0; 9], 0..0);
        for (index, slot) in numbers.iter_mut().enumerate() {
            if index >= 5 && self.tokens.peek()?.text == b")" {
                break;
            }
            let token = self.tokens.next()?;
            *slot = number(token, if index < 5 { "five numbers, x y z s t" } else { "a colour's number or `)`" })?;
            color_span.end = token.span().end;
            if index == 4 {
                color_span.start = color_span.end;
            }
        }
        self.tokens.expect(")", "to end the point")?;
        let (position, uv) = (DVec3::from_slice(&numbers), DVec2::from_slice(&numbers[3..]));
        let color = DVec4::from_slice(&numbers[5..]).clamp(DVec4::ZERO, DVec4::ONE);
        ControlPoint { position, uv, color }
            .check(&self.options.space())
            .map_err(|error| first.fault(error.to_string()))?;
        let color = color.as_vec4() + 0.0;
        Ok(MapPoint { position, uv, color, saved_color: color, color_span })
    }
}
