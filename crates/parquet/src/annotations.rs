//! Logical types that the `parquet` crate would read with a loss.

use std::sync::Arc;

use arrow_schema::Field;
use parquet::basic::{ConvertedType, LogicalType};
use parquet::errors::Result;
use parquet::schema::types::{Type, TypePtr};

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

/// The field with Arrow's mark for a UUID, where the column is one.
pub fn mark_uuid(field: &Field, root: &Type) -> Field {
    let mut field = field.clone();
    if root.get_basic_info().logical_type_ref() == Some(&LogicalType::Uuid) {
        field.metadata_mut().insert("ARROW:extension:name".to_string(), "arrow.uuid".to_string());
    }
    field
}
