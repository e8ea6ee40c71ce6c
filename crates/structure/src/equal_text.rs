use tabsight_column::TextColumn;

pub struct TextPair {
    pub first: TextColumn,
    pub second: TextColumn,
}

/// The rows in which both cells are present and have the same bytes.
pub fn count_equal_text(TextPair { first, second }: TextPair) -> usize {
    first.cells().zip(second.cells()).filter(|(a, b)| a.is_some() && a == b).count()
}
