//! Accessors of every component type, with strides and sparse patches. The `gltf` crate's readers assume floats.

use bytemuck::pod_read_unaligned as read;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;

use super::document::Document;
use crate::diagnostic::Result;
use crate::model::{MAX_ELEMENTS, too_large};

/// How elements lie in a buffer view.
#[derive(Clone, Copy)]
pub struct Elements {
    component: ComponentType,
    pub width: usize,
    normalized: bool,
    count: usize,
}

impl Elements {
    fn number(&self, bytes: &[u8]) -> f64 {
        self.scaled(match self.component {
            ComponentType::I8 => read::<i8>(bytes).into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => read::<i16>(bytes).into(),
            ComponentType::U16 => read::<u16>(bytes).into(),
            ComponentType::U32 => read::<u32>(bytes).into(),
            ComponentType::F32 => read::<f32>(bytes).into(),
        })
    }

    /// Gives the number that a stored value stands for.
    pub fn scaled(&self, value: f64) -> f64 {
        let largest = match self.component {
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32767.0,
            ComponentType::U16 => 65535.0,
            ComponentType::U32 => f64::from(u32::MAX),
            ComponentType::F32 => return value,
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }

    /// Each element, with 1 for components that it lacks: an RGB colour is opaque. None if they do not fit.
    fn decode(self, view: (&[u8], Option<usize>), offset: u64) -> Option<impl Iterator<Item = [f64; 4]>> {
        let size = self.component.size() * self.width;
        let stride = view.1.filter(|&stride| stride > 0).unwrap_or(size);
        let length = self.count.checked_sub(1).map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(size))?;
        let bytes = view.0.get(offset as usize..)?.get(..length)?;
        Some((0..self.count).map(move |element| {
            let mut numbers = [1.0; 4];
            let components = bytes[element * stride..][..size].chunks_exact(self.component.size());
            numbers.iter_mut().zip(components).for_each(|(number, bytes)| *number = self.number(bytes));
            numbers
        }))
    }
}

impl Document<'_> {
    /// How many elements an accessor has; none if it is missing.
    pub fn count(&self, index: usize) -> u64 {
        self.root.accessors.get(index).map_or(0, |accessor| accessor.count.0)
    }

    pub fn elements(&self, index: usize) -> Result<Elements> {
        let accessor = self.get(&self.root.accessors, "accessors", index)?;
        let (Valid(GenericComponentType(component)), Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return Err(self.error(format!("accessors[{index}]"), "has an unknown `componentType` or `type`"));
        };
        let (width, count) = (shape.multiplicity(), accessor.count.0 as usize);
        Ok(Elements { component: *component, width, normalized: accessor.normalized, count })
    }

    pub fn elements_of_width(&self, index: usize, widths: &[usize]) -> Result<Elements> {
        let elements @ Elements { width, .. } = self.elements(index)?;
        if !widths.contains(&width) {
            let message = format!("has {width} components an element; expected {}", widths[0]);
            return Err(self.error(format!("accessors[{index}]"), message));
        }
        Ok(elements)
    }

    /// Reads an accessor whose elements have one of `widths` components.
    pub fn accessor<T: Clone>(&self, index: usize, widths: &[usize], convert: fn([f64; 4]) -> T) -> Result<Vec<T>> {
        let accessor = self.get(&self.root.accessors, "accessors", index)?;
        let error = |message: &str| self.error(format!("accessors[{index}]"), message);
        let overrun = || error("reaches past the end of its buffer view");
        let elements @ Elements { width, count, .. } = self.elements_of_width(index, widths)?;
        if count > MAX_ELEMENTS * if width == 1 { 3 } else { 1 } {
            return Err(error(&too_large()));
        }
        let mut values = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
                elements.decode(self.view(view.value())?, offset).ok_or_else(overrun)?.map(convert).collect()
            }
            None => vec![convert([0.0; 4]); count],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(IndexComponentType(component)) = sparse.indices.component_type else {
                return Err(error("has sparse indices of an unknown `componentType`"));
            };
            if sparse.count.0 > accessor.count.0 {
                return Err(error("has more sparse values than elements"));
            }
            let count = sparse.count.0 as usize;
            let places = Elements { component, width: 1, normalized: false, count }
                .decode(self.view(sparse.indices.buffer_view.value())?, sparse.indices.byte_offset.0);
            let patches = Elements { count, ..elements }
                .decode(self.view(sparse.values.buffer_view.value())?, sparse.values.byte_offset.0);
            for ([place, ..], patch) in places.ok_or_else(overrun)?.zip(patches.ok_or_else(overrun)?) {
                *values.get_mut(place as usize).ok_or_else(|| error("has a sparse index past its end"))? =
                    convert(patch);
            }
        }
        Ok(values)
    }
}
