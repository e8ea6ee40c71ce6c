use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, TimestampMicrosecondType, TimestampNanosecondType};
use arrow_array::{Array, RecordBatch};
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{DataType, Field, Schema, TimeUnit};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::basic::CompressionCodec;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, ParquetMetaData, ParquetMetaDataBuilder, ParquetMetaDataReader, RowGroupMetaData,
};
use tabsight_column::{Bitmap, Codes, Failure, TextChunk};

use crate::{ChunkPlan, TAIL_BYTES};

/// The form in which a column is handed back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Arrow,
    /// As text chunks, which keep the file's dictionaries.
    Text,
    /// Spark's and Impala's timestamps, at their own unit. Nanoseconds reach only from 1677 to 2262.
    Int96,
    /// The same in microseconds, for a column that reaches further.
    Int96Micros,
}

/// Some consecutive row groups of one column.
pub struct Piece {
    pub footer: Vec<u8>,
    pub reading: Reading,
    pub group_rows: Vec<f64>,
    pub groups: Vec<Vec<ChunkPlan>>,
    /// The bytes of each chunk in `groups`.
    pub parts: Vec<Vec<u8>>,
    pub batch_rows: usize,
}

/// One of the two, by the piece's `Reading`, or neither where INT96 values do not fit in nanoseconds.
#[derive(Default)]
pub struct Decoded {
    /// An Arrow IPC stream.
    pub stream: Option<Vec<u8>>,
    pub text: Option<Vec<TextChunk>>,
}

pub fn decode(piece: Piece) -> Result<Decoded, Failure> {
    decode_piece(piece).map_err(|error| Failure::new("MALFORMED_FILE", error.to_string()))
}

fn decode_piece(mut piece: Piece) -> Result<Decoded> {
    let metadata = Arc::new(metadata_of(&piece)?);
    let bytes = Bytes::from(if piece.parts.len() == 1 { piece.parts.remove(0) } else { piece.parts.concat() });
    let natural = ArrowReaderMetadata::try_new(metadata.clone(), ArrowReaderOptions::new())?;
    let field = natural.schema().field(0);
    let read_as = |data_type: &DataType| -> Result<Vec<RecordBatch>> {
        let reader = if data_type == field.data_type() {
            natural.clone()
        } else {
            let schema = Arc::new(Schema::new(vec![Field::clone(field).with_data_type(data_type.clone())]));
            ArrowReaderMetadata::try_new(metadata.clone(), ArrowReaderOptions::new().with_schema(schema))?
        };
        read_batches(bytes.clone(), reader, piece.batch_rows)
    };

    let micros = DataType::Timestamp(TimeUnit::Microsecond, None);
    let batches = match piece.reading {
        Reading::Text => {
            let is_dictionary = piece.groups.iter().flatten().all(|chunk| chunk.is_dictionary);
            let dictionary = DataType::Dictionary(DataType::Int32.into(), DataType::Utf8.into());
            let batches = read_as(if is_dictionary { &dictionary } else { &DataType::Utf8 })?;
            let text = batches.into_iter().map(|batch| text_chunk(batch.column(0))).collect();
            return Ok(Decoded { stream: None, text: Some(text) });
        }
        Reading::Int96Micros => read_as(&micros)?,
        Reading::Arrow | Reading::Int96 => read_as(field.data_type())?,
    };
    if piece.reading == Reading::Int96 && batches.iter().zip(&read_as(&micros)?).any(has_overflowed) {
        return Ok(Decoded::default());
    }
    Ok(Decoded { stream: Some(ipc_stream(batches)?), text: None })
}

/// The footer of a file that consists of the piece's parts, end to end.
fn metadata_of(piece: &Piece) -> Result<ParquetMetaData> {
    let empty = ParquetMetaDataReader::decode_metadata(&piece.footer[..piece.footer.len() - TAIL_BYTES])?;
    let schema = empty.file_metadata().schema_descr_ptr();
    let hint = empty.file_metadata().key_value_metadata().cloned();
    let row_count = piece.group_rows.iter().sum::<f64>() as i64;
    let mut metadata = ParquetMetaDataBuilder::new(FileMetaData::new(1, row_count, None, hint, schema.clone(), None));
    let mut start = 0;
    for (&rows, chunks) in piece.group_rows.iter().zip(&piece.groups) {
        let mut group = RowGroupMetaData::builder(schema.clone()).set_num_rows(rows as i64);
        for (chunk, leaf) in chunks.iter().zip(schema.columns()) {
            let length = (chunk.end - chunk.start) as i64;
            let column = ColumnChunkMetaData::builder(leaf.clone())
                .set_compression_codec(CompressionCodec::VARIANTS[chunk.codec])
                .set_num_values(chunk.value_count as i64)
                .set_data_page_offset(start)
                .set_total_compressed_size(length);
            group = group.add_column_metadata(column.build()?);
            start += length;
        }
        metadata = metadata.add_row_group(group.build()?);
    }
    Ok(metadata.build())
}

fn read_batches(bytes: Bytes, reader: ArrowReaderMetadata, batch_rows: usize) -> Result<Vec<RecordBatch>> {
    let rows = reader.metadata().file_metadata().num_rows() as usize;
    let mut batches = Vec::new();
    let mut found = 0;
    for batch in
        ParquetRecordBatchReaderBuilder::new_with_metadata(bytes, reader).with_batch_size(batch_rows).build()?
    {
        let batch = batch?;
        found += batch.num_rows();
        if found > rows {
            break;
        }
        batches.push(batch);
    }
    if found != rows {
        return Err(ParquetError::General(format!("the pages do not hold the {rows} rows that the footer declares")));
    }
    Ok(batches)
}

fn has_overflowed((nanos, micros): (&RecordBatch, &RecordBatch)) -> bool {
    let Some(nanos) = nanos.column(0).as_primitive_opt::<TimestampNanosecondType>() else { return false };
    let micros = micros.column(0).as_primitive::<TimestampMicrosecondType>();
    nanos.iter().flatten().zip(micros.iter().flatten()).any(|(nanos, micros)| (nanos / 1000).abs_diff(micros) > 1)
}

fn ipc_stream(batches: Vec<RecordBatch>) -> Result<Vec<u8>> {
    const MESSAGE_BYTES: usize = 1024;
    let size = batches.iter().map(|batch| batch.get_array_memory_size() + batch.num_rows() / 8 + MESSAGE_BYTES).sum();
    let mut writer = StreamWriter::try_new(Vec::with_capacity(size), batches[0].schema_ref())?;
    for batch in batches {
        writer.write(&batch)?;
    }
    Ok(writer.into_inner()?)
}

fn text_chunk(array: &dyn Array) -> TextChunk {
    let validity = array.nulls().filter(|nulls| nulls.null_count() > 0);
    let validity = validity.map(|nulls| Bitmap { bytes: nulls.validity().to_vec(), offset: nulls.offset() });
    let dictionary = array.as_dictionary_opt::<Int32Type>();
    let entries = dictionary.map_or(array, |dictionary| dictionary.values()).as_string::<i32>();
    let mut offsets = entries.value_offsets().to_vec();
    let bytes = entries.values()[offsets[0] as usize..offsets[entries.len()] as usize].to_vec();
    let indices = dictionary.map(|dictionary| {
        let mut keys: Vec<u32> = dictionary.keys().values().iter().map(|&key| key as u32).collect();
        validity.iter().for_each(|validity| validity.blank(&mut keys, 0));
        Codes::narrow(keys, entries.len().saturating_sub(1))
    });
    if entries.is_empty() {
        // Missing rows refer to the first entry, so there has to be one.
        offsets.push(offsets[0]);
    }
    TextChunk { offsets, bytes, indices, validity }
}
