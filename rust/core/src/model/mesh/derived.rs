//! Lets later layers keep what they work out from a mesh for as long as the mesh lives, without the mesh knowing of them.

use std::any::Any;
use std::sync::OnceLock;

/// Holds at most one value of each type. There are only a few types, so they are kept in a chain.
#[derive(Debug, Default)]
pub(crate) struct Derived(OnceLock<Box<(Box<dyn Any + Send + Sync>, Self)>>);

impl Derived {
    /// Gives the value of type `T`, which starts as its default.
    pub(crate) fn get<T: Any + Default + Send + Sync>(&self) -> &T {
        let (value, rest) = &**self.0.get_or_init(|| Box::new((Box::new(T::default()), Self::default())));
        value.downcast_ref().unwrap_or_else(|| rest.get())
    }
}
