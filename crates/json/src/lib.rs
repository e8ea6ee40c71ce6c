//! Reads the JSON records that start in one byte range: the items of an array, or values one after another.

mod block;
mod canonical;
mod records;

pub use block::{Block, BlockRequest, Column, Fault, read_block};
