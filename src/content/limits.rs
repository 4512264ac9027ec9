//! The limits on what is read. Past one, the answer is a quick refusal that names it.

pub(crate) const MIB: usize = 1 << 20;

/// The size of a RON or CSV file, in bytes.
pub(crate) const MAX_FILE_BYTES: usize = 8 * MIB;

/// How deep values may nest, and how long a chain of `from` may be.
pub(super) const MAX_NESTING: usize = 64;

/// The values in one file.
pub(super) const MAX_VALUES: usize = 1_000_000;

/// The characters in a name or any other text. Names are repeated for each copy and each line of the log.
pub(super) const MAX_TEXT: usize = 1_000;

/// The memory that content may fill once every `from` is followed, in bytes.
pub(super) const MAX_EXPANDED_BYTES: usize = 256 * MIB;

/// What a fight may copy, in bytes: its area for each member, or a fighter for each `Set` edit.
pub(crate) const MAX_COPIED_BYTES: usize = 64 * MIB;

/// The size of a link once it is unpacked, in bytes.
pub(super) const MAX_LINK_BYTES: usize = MIB;
