use tabsight_column::{FastMap, TextChunk};

/// Cells that are made null, grouped by what they held.
#[derive(Debug, Default, PartialEq)]
pub struct Nulled {
    /// In order of first appearance.
    pub values: Vec<String>,
    /// Where each value's rows end in `rows`.
    pub ends: Vec<u32>,
    pub rows: Vec<u32>,
}

impl Nulled {
    /// `rows` ascend and are present.
    pub(crate) fn of(chunk: &TextChunk, rows: &[u32]) -> Self {
        let mut nulled = Self::default();
        let (mut positions, mut groups) = (FastMap::default(), Vec::<Vec<u32>>::new());
        for &row in rows {
            let value = chunk.get(row as usize).unwrap_or_default();
            let position = *positions.entry(value).or_insert_with(|| {
                nulled.values.push(String::from_utf8_lossy(value).into_owned());
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[position].push(row);
        }
        for group in groups {
            nulled.rows.extend(group);
            nulled.ends.push(nulled.rows.len() as u32);
        }
        nulled
    }
}
