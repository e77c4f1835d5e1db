//! Arguments, drawn from the fuzzer's bytes. Zero bytes, and the end of the input, give plain valid ones.

use std::ffi::{CStr, c_char};
use std::mem::zeroed;
use std::ptr::{null, null_mut};

use arbitrary::{Arbitrary, Unstructured};

use crate::api::*;

pub struct Source<'a> {
    bytes: Unstructured<'a>,
    /// All that pointers have been handed out to. It lives to the end, so that calls can be made again.
    memory: Vec<Vec<u64>>,
    pub meshes: Vec<*mut SplinelayMesh>,
}

/// Makes a call that takes an error last, and says whether it succeeded.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {{
        let mut error: SplinelayError = std::mem::zeroed();
        crate::source::succeeded($function($($argument,)* &raw mut error), &error)
    }};
}

/// The same for a call that hands out an object or a value, in the place before the error.
macro_rules! create {
    ($function:ident($($argument:expr),*)) => {{
        let mut result = std::mem::zeroed();
        call!($function($($argument,)* &raw mut result)).then_some(result)
    }};
}

/// The same for one that fills a struct of a given size.
macro_rules! fetch {
    ($function:ident($($argument:expr),*)) => {{
        let mut result = std::mem::zeroed();
        let size = size_of_val(&result);
        call!($function($($argument,)* &raw mut result, size)).then_some(result)
    }};
}

/// Changes a few of these fields.
macro_rules! vary {
    ($source:expr, $value:ident: $($field:ident)+) => {
        $source.vary(&mut [$(&mut $value.$field),+])
    };
}

pub unsafe fn succeeded(status: SplinelayStatus, error: &SplinelayError) -> bool {
    let message = CStr::from_ptr(error.message.as_ptr()).to_str().unwrap();
    assert!(status != SPLINELAY_STATUS_INTERNAL && status != SPLINELAY_STATUS_BUSY, "{message}");
    assert_eq!((error.status, message.is_empty()), (status, status == SPLINELAY_STATUS_OK));
    status == SPLINELAY_STATUS_OK
}

impl<'a> Source<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { bytes: Unstructured::new(input), memory: Vec::new(), meshes: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.bytes.arbitrary().unwrap_or_default()
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.any::<u8>()) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Mostly the newest, and seldom null.
    pub fn object<T>(&mut self, objects: &[*mut T]) -> *mut T {
        match self.any::<u8>() {
            255 => None,
            0..160 => objects.last(),
            other => objects.get(usize::from(other) % objects.len().max(1)),
        }
        .map_or(null_mut(), |&object| object)
    }

    pub fn mesh(&mut self) -> *mut SplinelayMesh {
        self.object(&self.meshes.clone())
    }

    /// The name of item `index` of a list, or seldom a bad one.
    pub fn name(&mut self, index: usize) -> *const c_char {
        let odd = [null(), c"".as_ptr(), c"a".as_ptr(), c"\xff\"\n".as_ptr()];
        if self.one_in(32) { self.pick(&odd) } else { [c"a", c"b", c"c", c"d"][index % 4].as_ptr() }
    }

    pub fn some_name(&mut self) -> *const c_char {
        let index = self.below(2);
        self.name(index)
    }

    pub fn vary(&mut self, fields: &mut [&mut dyn Vary]) {
        for _ in 0..self.below(fields.len().div_ceil(4) + 2) {
            fields[self.below(fields.len())].vary(self);
        }
    }

    /// Seldom changed.
    pub fn mostly<T: Vary>(&mut self, mut value: T) -> T {
        if self.one_in(16) {
            value.vary(self);
        }
        value
    }

    /// With its defaults. Seldom, it claims another size.
    pub unsafe fn init<T>(&mut self, init: unsafe extern "C" fn(*mut T, usize)) -> T {
        let (mut value, size) = (zeroed(), size_of::<T>() as u32);
        init(&raw mut value, size_of::<T>());
        if self.one_in(256) {
            (&raw mut value).cast::<u32>().write(self.pick(&[size + 8, size - 4, size + 1, 0, u32::MAX]));
        }
        value
    }

    unsafe fn spread<T: Copy>(&mut self, items: &[T], stride: usize) -> *const T {
        // The spare words are the tail of a struct that claims to be longer.
        let mut words = vec![0_u64; items.len() * stride / 8 + 2];
        let first = words.as_mut_ptr().cast::<T>();
        items.iter().enumerate().for_each(|(index, &item)| first.byte_add(index * stride).write_unaligned(item));
        self.memory.push(words);
        first
    }

    pub unsafe fn packed<T: Copy>(&mut self, items: &[T]) -> *const T {
        self.spread(items, size_of::<T>())
    }

    /// Null, or a pointer to what `make` gives.
    pub unsafe fn maybe<T: Copy>(&mut self, one_in: usize, make: impl FnOnce(&mut Self) -> T) -> *const T {
        if !self.one_in(one_in) {
            return null();
        }
        let value = make(self);
        self.packed(&[value])
    }

    /// A pointer, a count from `counts` and a stride. Seldom, the pointer is null or the stride too short.
    pub unsafe fn list<T: Copy>(
        &mut self,
        counts: &[usize],
        mut make: impl FnMut(&mut Self, usize) -> T,
    ) -> (*const T, u32, u32) {
        let items: Vec<_> = (0..self.pick(counts)).map(|index| make(self, index)).collect();
        let (count, size) = (items.len() as u32, size_of::<T>());
        match self.any::<u8>() {
            255 => (null(), self.pick(&[count, u32::MAX]), size as u32),
            254 => (self.packed(&items), count, self.pick(&[0, size as u32 - 1])),
            other => {
                let stride = size + [0, 0, 8, 1][usize::from(other) % 4];
                (self.spread(&items, stride), count, stride as u32)
            }
        }
    }
}

pub trait Vary {
    fn vary(&mut self, source: &mut Source);
}

impl Vary for f64 {
    fn vary(&mut self, source: &mut Source) {
        let usual = [1.0, 0.0, 0.5, 2.0, 10.0, 45.0, 90.0, 100.0, 180.0, 250.0, 1000.0, -1.0, -30.0, -400.0];
        let extreme = [0.01, 1e-4, 1e-9, 1e-40, 5e-324, 1e4, 1e6, 1e9, 3e38, f64::MAX, f64::INFINITY, f64::NAN];
        *self = match source.below(8) {
            0..5 => source.pick(&usual),
            5 => source.any::<i16>().into(),
            6 => source.pick(&extreme) * source.pick(&[1.0, -1.0]),
            _ => source.any::<f32>().into(),
        };
    }
}

impl Vary for f32 {
    fn vary(&mut self, source: &mut Source) {
        let mut wide = 0.0_f64;
        wide.vary(source);
        *self = wide as f32;
    }
}

macro_rules! vary_integers {
    ($($kind:ty)+) => {$(
        impl Vary for $kind {
            fn vary(&mut self, source: &mut Source) {
                let usual = [1, 1, 1, 1, 1, 1, 0, 0, 2, 2, 2, 3, 4, 5, 8, 15, 255, Self::MAX];
                *self = if source.one_in(32) { source.any() } else { source.pick(&usual) };
            }
        }
    )+};
}
vary_integers!(u32 i32 u64);

macro_rules! vary_structs {
    ($($kind:ty: $($field:ident)+;)+) => {$(
        impl Vary for $kind {
            fn vary(&mut self, source: &mut Source) {
                let fields: &mut [&mut dyn Vary] = &mut [$(&mut self.$field),+];
                fields[source.below(fields.len())].vary(source);
                source.vary(fields);
            }
        }
    )+};
}
vary_structs! {
    SplinelayVec3: x y z;
    SplinelayQuat: x y z w;
    SplinelayTransform: position rotation scale;
    SplinelayRotation: roll pitch yaw;
    SplinelayInterval: to from;
    SplinelayProfileVec: side up;
    SplinelayStation: value kind point position;
}

impl<T: Vary, const N: usize> Vary for [T; N] {
    fn vary(&mut self, source: &mut Source) {
        self[source.below(N)].vary(source);
    }
}
