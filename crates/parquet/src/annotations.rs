//! The Arrow type that each column is read as.

use std::sync::Arc;

use arrow_schema::{DataType, FieldRef};
use parquet::arrow::parquet_to_arrow_schema;
use parquet::basic::{ConvertedType, LogicalType};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

/// Makes an enum text and not bytes, and an interval its 12 bytes, of which the crate would drop the months.
pub fn reannotate(node: &TypePtr) -> Result<TypePtr> {
    match node.as_ref() {
        Type::GroupType { basic_info, fields } => {
            let fields = fields.iter().map(reannotate).collect::<Result<_>>()?;
            Ok(Arc::new(Type::GroupType { basic_info: basic_info.clone(), fields }))
        }
        Type::PrimitiveType { basic_info, physical_type, type_length, .. } => {
            let annotation = match basic_info.converted_type() {
                ConvertedType::ENUM => ConvertedType::UTF8,
                ConvertedType::INTERVAL => ConvertedType::NONE,
                // A type from a later version of the format cannot be written back, and is read as its physical type.
                _ if matches!(basic_info.logical_type_ref(), Some(LogicalType::_Unknown { .. })) => ConvertedType::NONE,
                _ => return Ok(node.clone()),
            };
            let leaf = Type::primitive_type_builder(node.name(), *physical_type)
                .with_repetition(basic_info.repetition())
                .with_length(*type_length)
                .with_converted_type(annotation);
            Ok(Arc::new(leaf.build()?))
        }
    }
}

/// The columns' Arrow fields. The Arrow schema that a writer left is only a hint, and is followed where it can be.
pub fn arrow_fields(schema: &SchemaDescriptor, metadata: Option<&Vec<KeyValue>>) -> Result<Vec<FieldRef>> {
    let plain = parquet_to_arrow_schema(schema, None)?;
    let hinted = parquet_to_arrow_schema(schema, metadata).unwrap_or_else(|_| plain.clone());
    let pairs = hinted.fields().iter().zip(plain.fields());
    Ok(pairs.map(|(hinted, plain)| if is_usable(hinted.data_type()) { hinted } else { plain }).cloned().collect())
}

/// apache-arrow has no list views or runs, and a nested dictionary would be a new one in each row group.
fn is_usable(data_type: &DataType) -> bool {
    use DataType::*;
    let is_usable_child =
        |child: &FieldRef| !matches!(child.data_type(), Dictionary(..)) && is_usable(child.data_type());
    match data_type {
        ListView(_) | LargeListView(_) | RunEndEncoded(..) => false,
        List(child) | LargeList(child) | FixedSizeList(child, _) | Map(child, _) => is_usable_child(child),
        Struct(children) => children.iter().all(is_usable_child),
        _ => true,
    }
}
