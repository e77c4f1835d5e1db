//! All reading and writing through the host's pointers.
//!
//! Each function here is safe to call when its pointer is null, or valid for the sizes that come with it.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::Arc;

use splinelay_core::memory::Gather;
use splinelay_core::{Error, Result};

/// No struct will ever be this large, so a larger size is garbage.
const MAX_STRUCT_SIZE: usize = 4096;

/// A struct that may grow at its end.
///
/// # Safety
/// It is `repr(C)` without padding, and any bytes make a valid value.
pub(crate) unsafe trait Growable: Copy {
    /// Its size in the release that brought it.
    const FIRST_SIZE: usize;

    /// A struct from an earlier release takes the fields that it lacks from this.
    fn defaults() -> Self {
        blank()
    }
}

/// Declares a [`Growable`] struct, by the field that was its last in the release that brought it. That never changes.
macro_rules! growable {
    ($name:ident, $last:ident $(, $defaults:ident)?) => {
        // SAFETY: the header's structs hold numbers and nullable pointers, and tests/c/run finds no padding in them.
        unsafe impl Growable for $name {
            const FIRST_SIZE: usize = std::mem::offset_of!($name, $last) + size_of_field(|all: &$name| &all.$last);

            $(fn defaults() -> Self {
                $defaults()
            })?
        }
    };
}
pub(crate) use growable;

pub(crate) const fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

/// All zeros.
pub(crate) fn blank<T: Growable>() -> T {
    // SAFETY: any bytes make a valid `Growable`.
    unsafe { std::mem::zeroed() }
}

/// Gives an input struct that has its size, and is zero otherwise.
pub(crate) fn sized<T: Growable>() -> T {
    let mut made = blank::<T>();
    // SAFETY: an input struct starts with its size, and any bytes make a valid `Growable`.
    unsafe { (&raw mut made).cast::<u32>().write_unaligned(size_of::<T>() as u32) };
    made
}

pub(crate) fn missing(field: &str) -> Error {
    Error::invalid(field, "must not be null")
}

fn check_size<T: Growable>(size: usize) -> Result<()> {
    if (T::FIRST_SIZE..=MAX_STRUCT_SIZE).contains(&size) && size.is_multiple_of(4) {
        return Ok(());
    }
    Err(Error::invalid("size", format!("expected the struct's sizeof ({} here), found {size}", size_of::<T>())))
}

pub(crate) unsafe fn object<'a, T>(field: &str, pointer: *const T) -> Result<&'a T> {
    // SAFETY: see the top of the file.
    unsafe { pointer.as_ref() }.ok_or_else(|| missing(field))
}

/// Gives the host a new object.
pub(crate) fn hand_out<T>(object: T) -> *mut T {
    Arc::into_raw(Arc::new(object)).cast_mut()
}

/// Another reference to an object that was handed out with [`Arc::into_raw`].
pub(crate) unsafe fn share<T>(pointer: *const T) -> Option<Arc<T>> {
    // SAFETY: the host holds a reference, so the count is above zero.
    (!pointer.is_null()).then(|| unsafe {
        Arc::increment_strong_count(pointer);
        Arc::from_raw(pointer)
    })
}

/// Ends the host's reference to an object that was handed out with [`Arc::into_raw`].
pub(crate) unsafe fn release<T>(pointer: *const T) {
    // SAFETY: the host gives up its reference.
    super::guard_value(|| (!pointer.is_null()).then(|| drop(unsafe { Arc::from_raw(pointer) })));
}

/// A place for a result. Taken before the work starts, so that a null one changes nothing.
pub(crate) unsafe fn output<'a, T>(field: &str, pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: see the top of the file.
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| missing(field))
}

/// A packed array of the host's, borrowed for the call. It may be null if it is empty.
pub(crate) unsafe fn items<'a, T>(field: &str, first: *const T, count: u32) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: see the top of the file.
    unsafe { object(field, first).map(|_| std::slice::from_raw_parts(first, count as usize)) }
}

/// As [`items`], for an array that we write.
pub(crate) unsafe fn items_mut<'a, T>(field: &str, first: *mut T, count: u32) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: see the top of the file.
    unsafe { output(field, first).map(|_| std::slice::from_raw_parts_mut(first, count as usize)) }
}

/// Reads a struct that starts with its size, and converts it.
pub(crate) unsafe fn read<T: Growable, U>(
    field: &str,
    pointer: *const T,
    convert: impl FnOnce(T) -> Result<U>,
) -> Result<U> {
    if pointer.is_null() {
        return Err(missing(field));
    }
    // SAFETY: see the top of the file.
    unsafe { read_sized(pointer.cast(), MAX_STRUCT_SIZE) }.and_then(convert).map_err(|error| error.within(field))
}

/// As [`read`], with null for none.
pub(crate) unsafe fn read_optional<T: Growable, U>(
    field: &str,
    pointer: *const T,
    convert: impl FnOnce(T) -> Result<U>,
) -> Result<Option<U>> {
    // SAFETY: see the top of the file.
    (!pointer.is_null()).then(|| unsafe { read(field, pointer, convert) }).transpose()
}

/// As [`read`], with null for the default.
pub(crate) unsafe fn read_or_default<T: Growable, U: Default>(
    field: &str,
    pointer: *const T,
    convert: impl FnOnce(T) -> Result<U>,
) -> Result<U> {
    // SAFETY: see the top of the file.
    unsafe { read_optional(field, pointer, convert) }.map(Option::unwrap_or_default)
}

#[inline(always)]
unsafe fn read_sized<T: Growable>(bytes: *const u8, room: usize) -> Result<T> {
    let mut resized = MaybeUninit::<T>::uninit();
    // SAFETY: the struct has at least its size field, and then as many bytes as that says. `resize` fills all of its own.
    unsafe {
        let size = bytes.cast::<u32>().read_unaligned() as usize;
        let source = if size == size_of::<T>() && size <= room {
            bytes.cast()
        } else {
            resize(bytes, size, room, &mut resized)?
        };
        Ok(source.read_unaligned())
    }
}

/// Copies a struct from another version of the header into `out`, with defaults for the fields that it lacks.
#[cold]
unsafe fn resize<T: Growable>(
    bytes: *const u8,
    size: usize,
    room: usize,
    out: &mut MaybeUninit<T>,
) -> Result<*const T> {
    check_size::<T>(size)?;
    if size > room {
        return Err(Error::invalid("size", format!("{size} is above the array's stride of {room}")));
    }
    // SAFETY: the struct has `size` bytes.
    unsafe {
        if (size_of::<T>()..size).any(|at| bytes.add(at).read() != 0) {
            return Err(Error::invalid("size", "the struct sets a field that this version of the library lacks"));
        }
        out.write(T::defaults());
        bytes.copy_to_nonoverlapping(out.as_mut_ptr().cast(), size.min(size_of::<T>()));
    }
    Ok(out.as_ptr())
}

/// An array of the host's, with its stride in bytes.
pub(crate) struct Array<'a, T> {
    field: &'a str,
    first: *const T,
    count: usize,
    stride: usize,
}

impl<'a, T: Copy> Array<'a, T> {
    /// Refuses more than `most` items before it reads any.
    pub(crate) unsafe fn new(field: &'a str, first: *const T, count: u32, stride: u32, most: usize) -> Result<Self> {
        if count as usize > most {
            return Err(Error::invalid(field, format!("expected at most {most}, found {count}")));
        }
        if count > 0 && first.is_null() {
            return Err(missing(field));
        }
        Ok(Self { field, first, count: count as usize, stride: stride as usize })
    }

    fn check_stride(&self, least: usize) -> Result<()> {
        if self.count == 0 || (least..=1 << 20).contains(&self.stride) {
            return Ok(());
        }
        Err(Error::invalid(self.field, format!("expected a stride of {least} bytes or more, found {}", self.stride)))
    }

    /// Copies plain values.
    pub(crate) fn values(self) -> Result<Vec<T>> {
        self.check_stride(size_of::<T>())?;
        let mut values = Vec::new();
        values.try_reserve_exact(self.count)?;
        // SAFETY: `new` was promised this many items.
        values.extend((0..self.count).map(|i| unsafe { self.first.byte_add(i * self.stride).read_unaligned() }));
        Ok(values)
    }

    /// Reads and converts structs that start with their size.
    pub(crate) fn structs<U>(self, convert: impl Fn(T) -> Result<U>) -> Result<impl Iterator<Item = Result<U>>>
    where
        T: Growable,
    {
        self.check_stride(T::FIRST_SIZE)?;
        Ok((0..self.count).map(move |i| {
            // SAFETY: `new` was promised this many items.
            let item = unsafe { read_sized(self.first.cast::<u8>().add(i * self.stride), self.stride) };
            item.and_then(&convert).map_err(|error| error.within(format_args!("{}[{i}]", self.field)))
        }))
    }

    /// All of [`Self::structs`], or the first error.
    pub(crate) fn list<U>(self, convert: impl Fn(T) -> Result<U>) -> Result<Vec<U>>
    where
        T: Growable,
    {
        self.structs(convert)?.try_gather()
    }
}

/// The host's room for structs that we fill, each of its own `size`.
pub(crate) struct OutputArray<T> {
    first: *mut T,
    size: usize,
}

impl<T: Growable> OutputArray<T> {
    pub(crate) fn new(field: &str, first: *mut T, size: usize) -> Result<Self> {
        if first.is_null() {
            return Err(missing(field));
        }
        check_size::<T>(size).map(|()| Self { first, size }).map_err(|error| error.within(field))
    }

    /// Writes as much of `value` as fits, and then zeros.
    #[inline]
    pub(crate) unsafe fn write(&self, index: usize, value: T) {
        // SAFETY: the host lent `size` bytes for each item.
        unsafe {
            let item = self.first.byte_add(index * self.size);
            if self.size == size_of::<T>() {
                return item.write_unaligned(value);
            }
            let (bytes, known) = (item.cast::<u8>(), self.size.min(size_of::<T>()));
            bytes.copy_from_nonoverlapping((&raw const value).cast(), known);
            bytes.add(known).write_bytes(0, self.size - known);
        }
    }
}

/// Fills one struct of the host's `size`.
pub(crate) unsafe fn write<T: Growable>(field: &str, pointer: *mut T, size: usize, value: T) -> Result<()> {
    // SAFETY: see the top of the file.
    OutputArray::new(field, pointer, size).map(|room| unsafe { room.write(0, value) })
}

/// The body of an `_init` function. An impossible size is only recorded, for the call that reads it to report.
pub(crate) unsafe fn init<T: Growable>(pointer: *mut T, size: usize, defaults: T) {
    if pointer.is_null() || size < size_of::<u32>() {
        return;
    }
    // SAFETY: the host lent `size` bytes.
    unsafe {
        let _ = write("", pointer, size, defaults);
        pointer.cast::<u32>().write_unaligned(size.try_into().unwrap_or(u32::MAX));
    }
}

pub(crate) unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: see the top of the file.
    unsafe { borrowed_text(pointer) }.into_owned()
}

/// As [`text`], but it allocates nothing for valid UTF-8.
pub(crate) unsafe fn borrowed_text<'a>(pointer: *const c_char) -> Cow<'a, str> {
    // SAFETY: a string ends with a NUL.
    if pointer.is_null() { Cow::default() } else { unsafe { CStr::from_ptr(pointer) }.to_string_lossy() }
}

/// Without any NUL that is in it.
pub(crate) fn c_string(text: impl ToString) -> CString {
    CString::new(text.to_string().replace('\0', "")).unwrap_or_default()
}

/// Refuses more than `most` before it reads any.
pub(crate) unsafe fn copy_bytes(bytes: *const c_void, count: usize, most: usize) -> Result<Vec<u8>> {
    // SAFETY: see the top of the file.
    unsafe { Array::new("bytes", bytes.cast(), count.try_into().unwrap_or(u32::MAX), 1, most) }?.values()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct that has grown once.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Grown {
        size: u32,
        first: u32,
        later: u32,
    }

    growable!(Grown, first, grown_defaults);

    fn grown_defaults() -> Grown {
        Grown { later: 7, ..sized() }
    }

    fn read_words(words: &[u32]) -> Result<Grown> {
        // SAFETY: each test gives as many words as the size that it claims, or an impossible size.
        unsafe { read("def", words.as_ptr().cast::<Grown>(), Ok) }
    }

    #[test]
    fn structs_of_earlier_and_later_releases_are_read() {
        assert_eq!(read_words(&[8, 5]), Ok(Grown { size: 8, first: 5, later: 7 }));
        assert_eq!(read_words(&[16, 5, 6, 0]), Ok(Grown { size: 16, first: 5, later: 6 }));
        for refused in [&[16, 5, 6, 1][..], &[4], &[0], &[10, 0, 0], &[u32::MAX]] {
            assert_eq!(read_words(refused).unwrap_err().field, "def.size");
        }
    }

    #[test]
    fn an_earlier_struct_is_not_written_past_its_end() {
        let mut words = [9_u32; 5];
        let value = Grown { size: 0, first: 1, later: 2 };
        // SAFETY: both sizes are within `words`.
        unsafe {
            init(words.as_mut_ptr().cast(), 8, value);
            assert_eq!(words, [8, 1, 9, 9, 9]);
            init(words.as_mut_ptr().cast(), 16, value);
            assert_eq!(words, [16, 1, 2, 0, 9]);
        }
    }
}
