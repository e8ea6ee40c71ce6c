//! Columns, codes and errors as every kernel sees them.
//!
//! A column arrives as chunks in Arrow's layout. Kernels read it through the loaders here, which apply the canonical
//! scalar rules, so that no result depends on how the rows were cut or stored. `ts/column/` mirrors these types.

mod bitmap;
mod codes;
mod failure;
mod hash;
mod numbers;
mod text;

pub use bitmap::{Bitmap, BitmapBuilder};
pub use codes::Codes;
pub use failure::Failure;
pub use hash::{FastMap, FastSet, hash_bytes, mix};
pub use numbers::{Domain, MISSING_KEY, NumberChunk, NumberColumn, Values, float_key, key_float};
pub use text::{TextBuilder, TextChunk, TextColumn};
