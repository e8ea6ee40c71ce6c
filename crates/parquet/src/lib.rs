//! Reads and writes Parquet, one piece at a time.
//!
//! No call sees a whole file. The footer is parsed once into a plan for each column, and a column's row groups are then
//! decoded apart from every other. Writing mirrors that: row groups are encoded apart, and their footers are joined.

mod annotations;
mod decode;
mod footer;
mod thrift;
mod write;

pub use decode::{Decoded, Piece, Reading, decode};
pub use footer::{ChunkPlan, FieldPlan, Footer, read_footer};
pub use write::{RowGroup, join_footers, write_row_group};

use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataWriter};

/// Four bytes of length and four of magic follow a footer's Thrift.
const TAIL_BYTES: usize = 8;

/// A footer as it ends a file.
fn footer_bytes(metadata: &ParquetMetaData) -> parquet::errors::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ParquetMetaDataWriter::new(&mut bytes, metadata).finish()?;
    Ok(bytes)
}
