use std::sync::Arc;

use arrow_ipc::writer::StreamWriter;
use arrow_schema::{DataType, Field, FieldRef, Schema};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, encode_arrow_schema};
use parquet::basic::{Encoding, Type as Physical};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataOptions, ParquetMetaDataReader,
    ParquetStatisticsPolicy,
};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};
use tabsight_column::Failure;

use crate::annotations::{arrow_fields, reannotate};
use crate::thrift::without_late_fields;
use crate::{Reading, footer_bytes};

/// A nonce and a tag follow the footer of a file whose columns are encrypted.
const SIGNATURE_BYTES: usize = 28;

pub struct Footer {
    pub group_rows: Vec<f64>,
    /// An Arrow IPC stream with the schema and no batch.
    pub schema: Vec<u8>,
    pub fields: Vec<FieldPlan>,
}

/// All that decoding needs to know of one top-level column.
pub struct FieldPlan {
    pub name: String,
    /// The footer of a file with this column alone and no rows. A wide file's own is too large to send with each job.
    pub footer: Vec<u8>,
    pub reading: Reading,
    /// For each row group, one chunk for each leaf of the column.
    pub groups: Vec<Vec<ChunkPlan>>,
}

#[derive(Clone)]
pub struct ChunkPlan {
    pub start: f64,
    pub end: f64,
    /// The codec's number in the format.
    pub codec: usize,
    pub value_count: f64,
    /// What the footer says that the chunk holds once it is decompressed and decoded.
    pub decoded_bytes: f64,
    /// Every page refers to the dictionary, as far as the footer tells.
    pub is_dictionary: bool,
}

/// `thrift` is the footer without its last eight bytes. The plans are most of the work, and only decoding needs them.
pub fn read_footer(thrift: &[u8], with_plans: bool) -> Result<Footer, Failure> {
    // Statistics go unused, and some writers get them wrong.
    let options = ParquetMetaDataOptions::new()
        .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
        .with_size_stats_policy(ParquetStatisticsPolicy::SkipAll);
    let parse = |bytes: &[u8]| ParquetMetaDataReader::decode_metadata_with_options(bytes, Some(&options));
    if before_signature(thrift).is_some_and(|signed| parse(signed).is_ok()) {
        return Err(Failure::new("ENCRYPTED", "its columns are encrypted"));
    }
    parse(thrift)
        .or_else(|error| without_late_fields(thrift).map_or(Err(error), |thrift| parse(&thrift)))
        .and_then(|metadata| plan(&metadata, with_plans))
        .map_err(|error| Failure::new("MALFORMED_FILE", error.to_string()))
}

/// The Thrift of a footer that may be signed. Nearly all others are ruled out here, which spares them a second parse.
fn before_signature(footer: &[u8]) -> Option<&[u8]> {
    let (thrift, signature) = footer.split_last_chunk::<SIGNATURE_BYTES>()?;
    // A zero closes each Thrift struct, and a signature is random.
    (thrift.ends_with(&[0]) && !signature.ends_with(&[0, 0, 0])).then_some(thrift)
}

fn plan(metadata: &ParquetMetaData, with_plans: bool) -> Result<Footer> {
    let file = metadata.file_metadata();
    let descriptor = SchemaDescriptor::new(reannotate(&file.schema_descr().root_schema_ptr())?);
    let fields = arrow_fields(&descriptor, file.key_value_metadata())?;
    if descriptor.root_schema().get_fields().len() != fields.len() {
        return Err(ParquetError::General("a group in the schema has no columns".into()));
    }

    let plans = if with_plans { plan_fields(metadata, &descriptor, &fields)? } else { Vec::new() };
    Ok(Footer {
        group_rows: metadata.row_groups().iter().map(|group| group.num_rows() as f64).collect(),
        schema: StreamWriter::try_new(Vec::new(), &Schema::new(fields))?.into_inner()?,
        fields: plans,
    })
}

fn plan_fields(
    metadata: &ParquetMetaData,
    descriptor: &SchemaDescriptor,
    fields: &[FieldRef],
) -> Result<Vec<FieldPlan>> {
    let mut plans = fields
        .iter()
        .zip(descriptor.root_schema().get_fields())
        .map(|(field, root)| plan_field(field, root))
        .collect::<Result<Vec<_>>>()?;
    for group in metadata.row_groups() {
        plans.iter_mut().for_each(|plan| plan.groups.push(Vec::new()));
        for (leaf, chunk) in group.columns().iter().enumerate() {
            plans[descriptor.get_column_root_idx(leaf)].groups.last_mut().expect("just pushed").push(plan_chunk(chunk));
        }
    }
    Ok(plans)
}

fn plan_field(field: &Field, root: &TypePtr) -> Result<FieldPlan> {
    let schema = Type::group_type_builder("schema").with_fields(vec![root.clone()]).build()?;
    let hint = KeyValue::new(ARROW_SCHEMA_META_KEY.into(), encode_arrow_schema(&Schema::new(vec![field.clone()])));
    let file = FileMetaData::new(1, 0, None, Some(vec![hint]), Arc::new(SchemaDescriptor::new(Arc::new(schema))), None);
    let reading = match field.data_type() {
        DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View => Reading::Text,
        DataType::Timestamp(..) if root.get_physical_type() == Physical::INT96 => Reading::Int96,
        _ => Reading::Arrow,
    };
    let footer = footer_bytes(&ParquetMetaData::new(file, Vec::new()))?;
    Ok(FieldPlan { name: field.name().clone(), footer, reading, groups: Vec::new() })
}

fn plan_chunk(chunk: &ColumnChunkMetaData) -> ChunkPlan {
    // Some writers give 0 for "no dictionary", and some give 0 for the data of a chunk that has none.
    let offsets = [chunk.dictionary_page_offset().unwrap_or(0), chunk.data_page_offset()];
    let start = offsets.into_iter().filter(|&offset| offset > 0).min().unwrap_or(0) as f64;
    let is_dictionary = |encoding| matches!(encoding, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
    let width = match chunk.column_type() {
        Physical::BOOLEAN => 1,
        Physical::INT32 | Physical::FLOAT | Physical::BYTE_ARRAY => 4,
        Physical::INT64 | Physical::DOUBLE | Physical::INT96 => 8,
        Physical::FIXED_LEN_BYTE_ARRAY => chunk.column_descr().type_length(),
    };
    let value_count = chunk.num_values() as f64;
    ChunkPlan {
        start,
        end: start + chunk.compressed_size() as f64,
        codec: chunk.compression_codec() as usize,
        value_count,
        decoded_bytes: (chunk.uncompressed_size() as f64).max(value_count * f64::from(width)),
        is_dictionary: match chunk.page_encoding_stats_mask() {
            Some(pages) => pages.encodings().all(is_dictionary),
            None => chunk.encodings().any(is_dictionary),
        },
    }
}
