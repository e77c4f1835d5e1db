//! The steps of a shape stack, and the table of their kinds.

use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::shape::{Form, KINDS, MAX_LIST, Step, Unit};

use crate::boundary::*;
use crate::status::*;
use crate::style::{Arena, Mirror};

/// Sets one parameter of a step by name. Lengths are centimetres and axes are ours, as in a style. Frozen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayShapeStepSetting {
    /// The parameter's name, such as "radius".
    pub name: *const c_char,
    /// The parameter's values, in its unit.
    pub values: *const f64,
    /// The number of `values`, which must suit the parameter's form.
    pub value_count: usize,
}

/// One step of a shape stack. Its kind and its parameters have the same names as in scene files, so they are safe to
/// save.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayShapeStep {
    pub size: u32,
    /// Whether the step runs. One that is off does nothing, but its settings are still checked. Default true.
    pub enabled: u32,
    /// The name of the step's kind, such as "ellipse".
    pub kind: *const c_char,
    /// The parameters to set: packed, and at most 64. A parameter that is not among them has its default.
    pub settings: *const SplinelayShapeStepSetting,
    /// The number of `settings`.
    pub setting_count: u32,
    pub reserved: u32,
}
growable!(SplinelayShapeStep, reserved);

/// A kind of step, for building an inspector. Its strings are static.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayShapeStepKind {
    /// The name that a step's `kind` takes, such as "ellipse".
    pub name: *const c_char,
    /// What a step of this kind does, for people.
    pub description: *const c_char,
    /// Whether it is a generator, which replaces all points, and not a modifier, which edits them.
    pub is_generator: u32,
    /// The number of the kind's parameters.
    pub parameter_count: u32,
}
growable!(SplinelayShapeStepKind, parameter_count);

/// What a parameter's values are. Later releases may add more units, so show one that you don't know as a plain number.
pub type SplinelayParameterUnit = u32;
pub const SPLINELAY_PARAMETER_UNIT_NUMBER: SplinelayParameterUnit = 0;
/// Centimetres.
pub const SPLINELAY_PARAMETER_UNIT_LENGTH: SplinelayParameterUnit = 1;
/// Degrees.
pub const SPLINELAY_PARAMETER_UNIT_ANGLE: SplinelayParameterUnit = 2;
/// A whole number.
pub const SPLINELAY_PARAMETER_UNIT_COUNT: SplinelayParameterUnit = 3;
/// Zero or one.
pub const SPLINELAY_PARAMETER_UNIT_FLAG: SplinelayParameterUnit = 4;
const UNITS: [Unit; 5] = [Unit::Number, Unit::Length, Unit::Angle, Unit::Count, Unit::Flag];

/// How many values a parameter has.
pub type SplinelayParameterForm = u32;
pub const SPLINELAY_PARAMETER_FORM_ONE: SplinelayParameterForm = 0;
/// Two values, along X and along Y. If only one is given, it serves as both.
pub const SPLINELAY_PARAMETER_FORM_PAIR: SplinelayParameterForm = 1;
/// A vector in our axes.
pub const SPLINELAY_PARAMETER_FORM_TRIPLE: SplinelayParameterForm = 2;
/// A list of up to 256 values.
pub const SPLINELAY_PARAMETER_FORM_LIST: SplinelayParameterForm = 3;
const FORMS: [Form; 4] = [Form::One, Form::Pair, Form::Triple, Form::List];

/// A parameter of a kind of step. What it points to is static.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayShapeStepParameter {
    /// The name that a step's setting takes, such as "radius".
    pub name: *const c_char,
    /// What the parameter means, for people.
    pub description: *const c_char,
    /// The values that the parameter has unless a step sets it.
    pub defaults: *const f64,
    /// The number of `defaults`.
    pub default_count: usize,
    /// What the values are: lengths, angles, counts, flags or plain numbers.
    pub unit: SplinelayParameterUnit,
    /// How many values the parameter takes.
    pub form: SplinelayParameterForm,
    /// The least that each value may be.
    pub min: f64,
    /// The most that each value may be.
    pub max: f64,
}
growable!(SplinelayShapeStepParameter, max);

const MOST_SETTINGS: usize = 64;

impl Mirror for SplinelayShapeStep {
    type Core = Step;

    unsafe fn to_core(self) -> Result<Step> {
        // SAFETY: the crate's contract.
        unsafe {
            let mut step = Step::new(&text(self.kind))?;
            step.enabled = self.enabled != 0;
            let stride = size_of::<SplinelayShapeStepSetting>() as u32;
            for setting in Array::new("settings", self.settings, self.setting_count, stride, MOST_SETTINGS)?.values()? {
                let (name, count) = (text(setting.name), setting.value_count.try_into().unwrap_or(u32::MAX));
                let values = Array::new(&name, setting.values, count, size_of::<f64>() as u32, MAX_LIST)?.values()?;
                step.set(&name, &values)?;
            }
            Ok(step)
        }
    }

    fn from_core(step: &Step, arena: &mut Arena) -> Self {
        let given = step.kind.parameters.iter().zip(step.values()).filter(|(parameter, own)| parameter.default != *own);
        let settings = given.map(|(parameter, values)| SplinelayShapeStepSetting {
            name: parameter.c_name.as_ptr(),
            values: arena.keep(values.to_vec()).0,
            value_count: values.len(),
        });
        let settings = settings.collect();
        let (settings, setting_count, _) = arena.keep(settings);
        Self { enabled: step.enabled.into(), kind: step.kind.c_name.as_ptr(), settings, setting_count, ..sized() }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_step_init(step: *mut SplinelayShapeStep, size: usize) {
    let defaults =
        SplinelayShapeStep { size: 0, enabled: 1, kind: null(), settings: null(), setting_count: 0, reserved: 0 };
    // SAFETY: the crate's contract.
    unsafe { init(step, size, defaults) }
}

/// The number of kinds of step. Later releases add kinds, and parameters of a kind, only at the end.
#[unsafe(no_mangle)]
pub extern "C" fn splinelay_shape_step_kind_count() -> u32 {
    KINDS.len() as u32
}

/// Gives one kind of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_step_kind(
    kind_index: u32,
    kind: *mut SplinelayShapeStepKind,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let core = found("kind_index", kind_index, KINDS.get(kind_index as usize))?;
            let value = SplinelayShapeStepKind {
                name: core.c_name.as_ptr(),
                description: core.c_description.as_ptr(),
                is_generator: core.is_generator.into(),
                parameter_count: core.parameters.len() as u32,
            };
            Ok(write("kind", kind, size, value)?)
        })
    }
}

/// Gives one of a kind's parameters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_shape_step_parameter(
    kind_index: u32,
    parameter_index: u32,
    parameter: *mut SplinelayShapeStepParameter,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let kind = found("kind_index", kind_index, KINDS.get(kind_index as usize))?;
            let core = found("parameter_index", parameter_index, kind.parameters.get(parameter_index as usize))?;
            let value = SplinelayShapeStepParameter {
                name: core.c_name.as_ptr(),
                description: core.c_description.as_ptr(),
                defaults: core.default.as_ptr(),
                default_count: core.default.len(),
                unit: value_of(core.unit, &UNITS),
                form: value_of(core.form, &FORMS),
                min: core.least,
                max: core.most,
            };
            Ok(write("parameter", parameter, size, value)?)
        })
    }
}
