//! All that opens a file to read it or to replace it.

mod decoders;
mod inputs;
mod names;
mod output;
mod reach;

pub use decoders::Decoders;
pub use inputs::Inputs;
pub(crate) use inputs::{MAX_ASSET_BYTES, MAX_TEXT_BYTES};
pub(crate) use names::{beside, resolve, within};
pub use output::PendingFile;
pub(crate) use output::{output_folder, remove_abandoned, unwritable};
pub use reach::IncludeFolders;
pub(crate) use reach::{Linked, Reach};
