use arrow_ipc::reader::StreamReader;
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{FileMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use tabsight_column::Failure;

use crate::{TAIL_BYTES, footer_bytes};

const MAGIC_BYTES: usize = 4;
/// The default would hold a whole row group of distinct numbers, which is slower and larger than no dictionary.
const MOST_DICTIONARY_BYTES: usize = 128 * 1024;

/// A file of one row group, taken apart.
pub struct RowGroup {
    /// What lies between the opening magic and the footer.
    pub pages: Vec<u8>,
    pub footer: Vec<u8>,
}

fn refusal(error: ParquetError) -> Failure {
    Failure::new("UNSUPPORTED", format!("The table cannot be written as Parquet ({error}). Write it as Arrow."))
}

/// Encodes the rows of an Arrow IPC stream.
pub fn write_row_group(stream: &[u8]) -> Result<RowGroup, Failure> {
    let file = write_file(stream).map_err(refusal)?;
    let tail = file.len() - TAIL_BYTES;
    let footer_start = tail - u32::from_le_bytes(file[tail..][..4].try_into().expect("four bytes")) as usize;
    Ok(RowGroup { pages: file[MAGIC_BYTES..footer_start].to_vec(), footer: file[footer_start..tail].to_vec() })
}

fn write_file(stream: &[u8]) -> Result<Vec<u8>> {
    // Page indexes hold positions in the file, which are not known until the row groups are joined.
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_dictionary_page_size_limit(MOST_DICTIONARY_BYTES)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        .build();
    let batches = StreamReader::try_new(stream, None)?;
    let mut writer = ArrowWriter::try_new(Vec::new(), batches.schema(), Some(properties))?;
    for batch in batches {
        writer.write(&batch?)?;
    }
    writer.into_inner()
}

/// The end of a file in which these row groups' pages follow the opening magic, in order. There is at least one.
pub fn join_footers(footers: &[Vec<u8>]) -> Result<Vec<u8>, Failure> {
    joined(footers).and_then(|metadata| footer_bytes(&metadata)).map_err(refusal)
}

fn joined(footers: &[Vec<u8>]) -> Result<ParquetMetaData> {
    let parts = footers.iter().map(|footer| ParquetMetaDataReader::decode_metadata(footer));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let mut groups = Vec::new();
    let mut shift = 0;
    for part in &parts {
        for group in part.row_groups() {
            groups.push(shifted(group, shift, groups.len())?);
        }
        shift += part.row_groups().iter().map(RowGroupMetaData::compressed_size).sum::<i64>();
    }
    let first = parts[0].file_metadata();
    let file = FileMetaData::new(
        first.version(),
        groups.iter().map(RowGroupMetaData::num_rows).sum(),
        first.created_by().map(String::from),
        first.key_value_metadata().cloned(),
        first.schema_descr_ptr(),
        first.column_orders().cloned(),
    );
    Ok(ParquetMetaData::new(file, groups))
}

fn shifted(group: &RowGroupMetaData, shift: i64, ordinal: usize) -> Result<RowGroupMetaData> {
    let columns = group.columns().iter().map(|column| {
        let moved = column.clone().into_builder().set_data_page_offset(column.data_page_offset() + shift);
        moved.set_dictionary_page_offset(column.dictionary_page_offset().map(|offset| offset + shift)).build()
    });
    let start = group.file_offset().unwrap_or(MAGIC_BYTES as i64) + shift;
    let moved = group.clone().into_builder().set_column_metadata(columns.collect::<Result<_>>()?);
    moved.set_file_offset(start).set_ordinal(ordinal as i32).build()
}
