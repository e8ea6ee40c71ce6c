//! Comma-separated text and its kin.

mod block;
mod head;
mod tokenizer;

pub use block::{Block, BlockRequest, Fault, read_block};
pub use head::{Head, HeadRequest, read_head};
pub use tokenizer::Dialect;
