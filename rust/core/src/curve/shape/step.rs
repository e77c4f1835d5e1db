//! A step of the stack, and the table that describes its kind to scene files and inspectors.

use std::ffi::CStr;

use glam::{DVec2, DVec3};

use super::{Context, KINDS, Shape};
use crate::base::check;
use crate::{Error, Quoted, Result};

/// Of the values in a [`Form::List`].
pub const MAX_LIST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Number,
    /// Centimetres.
    Length,
    /// Degrees.
    Angle,
    /// A whole number.
    Count,
    /// Zero or one.
    Flag,
}

/// How many values a parameter has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    One,
    /// One value serves as both.
    Pair,
    Triple,
    List,
}

#[derive(Debug)]
pub struct Parameter {
    pub c_name: &'static CStr,
    pub c_description: &'static CStr,
    pub unit: Unit,
    pub form: Form,
    pub default: &'static [f64],
    pub least: f64,
    pub most: f64,
}

#[derive(Debug)]
pub struct Kind {
    pub c_name: &'static CStr,
    pub c_description: &'static CStr,
    /// It replaces all points, where a modifier edits them.
    pub is_generator: bool,
    pub parameters: &'static [Parameter],
    pub(super) run: fn(&Step, &mut Shape, &mut Context) -> Result<()>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: &'static Kind,
    pub enabled: bool,
    /// For each parameter, within its range.
    values: Vec<Vec<f64>>,
}

impl Kind {
    pub fn name(&self) -> &'static str {
        self.c_name.to_str().unwrap_or_default()
    }

    pub fn description(&self) -> &'static str {
        self.c_description.to_str().unwrap_or_default()
    }
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        self.c_name.to_str().unwrap_or_default()
    }

    pub fn description(&self) -> &'static str {
        self.c_description.to_str().unwrap_or_default()
    }

    fn check(&self, values: &[f64]) -> Result<()> {
        let (name, count) = (self.name(), values.len());
        check::count(name, count, MAX_LIST)?;
        let (fits, expected) = match self.form {
            Form::One => (count == 1, "one value"),
            Form::Pair => (count == 1 || count == 2, "one value or two"),
            Form::Triple => (count == 3, "three values"),
            Form::List => (true, "a list"),
        };
        if !fits {
            return Err(Error::invalid(name, format!("expected {expected}, found {count}")));
        }
        for &value in values {
            check::between(name, value, self.least, self.most)?;
            if matches!(self.unit, Unit::Count | Unit::Flag) && value.fract() != 0.0 {
                return Err(Error::invalid(name, format!("expected a whole number, found {value}")));
            }
        }
        Ok(())
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.c_name, self.enabled, &self.values) == (other.kind.c_name, other.enabled, &other.values)
    }
}

impl Step {
    /// With the kind's defaults.
    pub fn of(kind: &'static Kind) -> Self {
        Self {
            kind,
            enabled: true,
            values: kind.parameters.iter().map(|parameter| parameter.default.to_vec()).collect(),
        }
    }

    /// Of the kind with this name.
    pub fn new(kind: &str) -> Result<Self> {
        Ok(Self::of(KINDS[find("kind", kind, KINDS.iter().map(|kind| kind.name()))?]))
    }

    pub fn set(&mut self, name: &str, values: &[f64]) -> Result<()> {
        let index = find(name, name, self.kind.parameters.iter().map(Parameter::name))?;
        self.kind.parameters[index].check(values)?;
        self.values[index] = values.to_vec();
        Ok(())
    }

    pub(crate) fn reads_ground(&self) -> bool {
        self.enabled && self.kind.c_name == super::ground::Ground::KIND.c_name
    }

    /// In the order of the kind's parameters.
    pub fn values(&self) -> impl Iterator<Item = &[f64]> {
        self.values.iter().map(Vec::as_slice)
    }
}

fn find<'a>(field: &str, name: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    let all = known.clone();
    known.position(|other| other == name).ok_or_else(|| {
        Error::invalid(field, format!("expected one of {}, found {}", all.collect::<Vec<_>>().join(", "), Quoted(name)))
    })
}

/// The type of a field that a parameter fills.
pub(super) trait Field {
    const FORM: Form = Form::One;

    fn from_values(values: &[f64]) -> Self;
}

impl Field for f64 {
    fn from_values(values: &[f64]) -> Self {
        values[0]
    }
}

impl Field for usize {
    fn from_values(values: &[f64]) -> Self {
        values[0] as Self
    }
}

impl Field for bool {
    fn from_values(values: &[f64]) -> Self {
        values[0] != 0.0
    }
}

impl Field for DVec2 {
    const FORM: Form = Form::Pair;

    fn from_values(values: &[f64]) -> Self {
        Self::new(values[0], values[values.len() - 1])
    }
}

impl Field for DVec3 {
    const FORM: Form = Form::Triple;

    fn from_values(values: &[f64]) -> Self {
        Self::from_slice(values)
    }
}

impl Field for Vec<f64> {
    const FORM: Form = Form::List;

    fn from_values(values: &[f64]) -> Self {
        values.to_vec()
    }
}

/// A doc comment or a name, with a NUL after it.
pub(super) const fn c_text(text: &'static str) -> &'static CStr {
    match CStr::from_bytes_with_nul(text.trim_ascii_start().as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("one NUL, at the end"),
    }
}

/// Defines a kind once: a struct of its parameters, and its `KIND`, whose descriptions are the doc comments.
/// A field reads `name: Type = [defaults], Unit(least, most);`. The struct must have a `run`, which for a generator
/// returns its points and closedness, and for a modifier edits the shape.
macro_rules! kind {
    (
        $(#[doc = $description:literal])+
        $role:ident $name:literal => $type:ident {
            $(
                $(#[doc = $doc:literal])+
                $field:ident: $field_type:ty = [$($default:expr),*], $unit:ident($least:expr, $most:expr);
            )+
        }
    ) => {
        $(#[doc = $description])+
        pub(super) struct $type {
            $($field: $field_type,)+
        }

        impl $type {
            pub(super) const KIND: &$crate::curve::shape::Kind = {
                use $crate::curve::shape::step::{Field, Kind, Parameter, Unit, c_text};
                &Kind {
                    c_name: c_text(concat!($name, "\0")),
                    c_description: c_text(concat!($($description,)+ "\0")),
                    is_generator: kind!(@is_generator $role),
                    parameters: &[$(Parameter {
                        c_name: c_text(concat!(stringify!($field), "\0")),
                        c_description: c_text(concat!($($doc,)+ "\0")),
                        unit: Unit::$unit,
                        form: <$field_type>::FORM,
                        default: &[$($default as f64),*],
                        least: $least as f64,
                        most: $most as f64,
                    }),+],
                    run: |step, shape, _context| {
                        let mut values = step.values();
                        let this = Self { $($field: Field::from_values(values.next().unwrap_or_default())),+ };
                        kind!(@run $role, this, shape, _context)
                    },
                }
            };
        }
    };
    (@is_generator generator) => { true };
    (@is_generator modifier) => { false };
    (@run generator, $this:ident, $shape:ident, $context:ident) => {
        $this.run().map(|drawing| $shape.replace(drawing))
    };
    (@run modifier, $this:ident, $shape:ident, $context:ident) => { $this.run($shape, $context) };
}
pub(super) use kind;
