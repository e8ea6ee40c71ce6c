//! Converts the Arrow layouts that kernels cannot borrow.
//!
//! Buffers come from files and from other programs, so every position in them is checked before it is followed.

mod array;
mod decompress;
mod dictionary;
mod json;
mod missing;
mod numbers;
mod take;
mod text;

pub use array::{Array, Kind};
pub use decompress::{Codec, Compressed, decompress};
pub use dictionary::{LookUp, look_up_numbers, look_up_text};
pub use missing::{present_numbers, present_text};
pub use numbers::{WideDecimals, to_numbers, to_wide_decimals};
pub use take::{Take, Taken, take};
pub use text::{check_text, to_text};
