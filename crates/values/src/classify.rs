use crate::{TextEntries, format::write_format, personal::personal_kind, placeholder::is_placeholder};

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
    pub entries: TextEntries,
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
    request.entries.for_each(&mut |entry, cell| {
        let Some(label) = label_of(request.scheme, cell, &mut scratch) else { return };
        let position = classes.iter().position(|class| class.label.as_bytes() == label).unwrap_or(classes.len());
        if position == MOST_CLASSES {
            return;
        }
        if position == classes.len() {
            classes.push(Class { label: String::from_utf8_lossy(label).into_owned(), count: 0, entries: Vec::new() });
        }
        let class = &mut classes[position];
        class.count += request.entries.weights.get(entry).unwrap_or(&1);
        if class.entries.len() < request.limit {
            class.entries.push(entry as u32);
        }
    });
    classes
}
