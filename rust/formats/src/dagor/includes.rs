//! Includes that a host reads for us, by paths that cannot leave its root folder.

use std::path::{Path, PathBuf};

use super::blk::Includes;

/// Hands a function paths with forward slashes, with no `.` or `..`, that start from the host's root or from `%mount`.
pub struct HostIncludes<F> {
    /// Stands before each path: the class's own folder, if that was not given relative to a root.
    base: String,
    read: F,
}

/// Steps from `parts` along `path`. `None` if that leaves the root or the mount.
fn follow<'a>(mut parts: Vec<&'a str>, path: &'a str) -> Option<Vec<&'a str>> {
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().filter(|left| !(parts.is_empty() && left.starts_with('%')))?,
            // Windows reads a colon as a drive, and drops the spaces from ".. ".
            _ if part.contains([':', '\0']) || part.trim_matches(['.', ' ']).is_empty() => return None,
            _ => parts.push(part),
        }
    }
    Some(parts)
}

impl<F> HostIncludes<F> {
    /// `name` is the class's path.
    pub fn new(name: &str, read: F) -> Self {
        let is_within_root = !name.starts_with(['/', '\\']) && follow(Vec::new(), name).is_some();
        let folder_length = name.rfind(['/', '\\']).filter(|_| !is_within_root).map_or(0, |slash| slash + 1);
        Self { base: name[..folder_length].to_owned(), read }
    }
}

impl<F: FnMut(&str) -> Result<Vec<u8>, String>> Includes for HostIncludes<F> {
    fn read(&mut self, from: &Path, written: &str) -> Result<(PathBuf, Vec<u8>), String> {
        let from = from.to_string_lossy();
        let parts = match written.chars().next() {
            Some('/' | '\\') => None,
            Some('#') => follow(Vec::new(), &written[1..]),
            Some('%') => follow(Vec::new(), written),
            _ => follow(Vec::new(), from.strip_prefix(&self.base).unwrap_or(&from)).and_then(|mut parts| {
                parts.pop();
                follow(parts, written)
            }),
        };
        let path = parts.ok_or("it lies outside the folders that may be read")?.join("/");
        let path = if path.starts_with('%') { path } else { format!("{}{path}", self.base) };
        (self.read)(&path).map(|bytes| (path.into(), bytes))
    }
}
