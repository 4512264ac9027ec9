//! Everything that differs between platforms. Each has these five functions:
//!
//! - `host`: files, dialogs and storage, as the workbench's `Host`;
//! - `window`: the platform's own settings of the window;
//! - `start`: checks that a window can open, and adds Bevy's plugins;
//! - `is_probed` and `publish`: whether and where `probe` reports.

mod desktop;

pub(super) use desktop::{host, is_probed, publish, start, window};
