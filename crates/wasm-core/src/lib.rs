//! The WebAssembly module that every call loads. Each file exposes one kernel crate and holds no logic.

mod index;
mod relations;
mod series;
mod structure;
mod text;
mod values;

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;
