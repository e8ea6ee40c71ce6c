use tabsight_column::TextColumn;

use crate::{format::write_format, personal::personal_kind, placeholder::is_placeholder};

/// Text with more classes than this has no few formats to speak of, and its later ones are left out.
const MOST_CLASSES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    /// Each spelling of "missing" is a class of its own.
    Placeholder,
    Format,
    Personal,
}

pub struct ClassifyRequest {
    pub column: TextColumn,
    /// The rows that each entry stands for. Empty where the entries are rows.
    pub weights: Vec<u32>,
    pub scheme: Scheme,
    /// How many entries to list for each class.
    pub limit: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub label: String,
    /// In rows.
    pub count: u32,
    /// The first of its entries, ascending.
    pub entries: Vec<u32>,
}

fn label_of<'a>(scheme: Scheme, cell: &'a [u8], scratch: &'a mut Vec<u8>) -> Option<&'a [u8]> {
    match scheme {
        Scheme::Placeholder => is_placeholder(cell).then_some(cell),
        Scheme::Personal => personal_kind(cell).map(str::as_bytes),
        Scheme::Format => write_format(cell, scratch).then_some(scratch),
    }
}

/// Sorts entries into classes, in order of first appearance. An entry may belong to none.
pub fn classify_text(request: ClassifyRequest) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    let mut scratch = Vec::new();
    for (entry, cell) in request.column.cells().enumerate() {
        let Some(label) = cell.and_then(|cell| label_of(request.scheme, cell, &mut scratch)) else { continue };
        let position = classes.iter().position(|class| class.label.as_bytes() == label).unwrap_or(classes.len());
        if position == MOST_CLASSES {
            continue;
        }
        if position == classes.len() {
            classes.push(Class { label: String::from_utf8_lossy(label).into_owned(), count: 0, entries: Vec::new() });
        }
        let class = &mut classes[position];
        class.count += request.weights.get(entry).unwrap_or(&1);
        if class.entries.len() < request.limit {
            class.entries.push(entry as u32);
        }
    }
    classes
}
