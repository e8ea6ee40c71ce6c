use tabsight_column::TextColumn;

/// The text that a kernel looks at: a column's cells, or some of them.
pub struct TextEntries {
    pub column: TextColumn,
    /// Where given, the entries are the cells of these rows.
    pub rows: Option<Vec<u32>>,
    /// The rows that each entry stands for. Empty where each stands for one.
    pub weights: Vec<u32>,
}

impl TextEntries {
    /// Calls `visit` with the position and text of each entry that is not missing.
    pub(crate) fn for_each<'a>(&'a self, visit: &mut dyn FnMut(usize, &'a [u8])) {
        let mut cells = Vec::new();
        for (row, cell) in self.column.cells().enumerate() {
            match cell {
                _ if self.rows.is_some() => cells.push(cell.unwrap_or_default()),
                Some(cell) => visit(row, cell),
                None => {}
            }
        }
        for (entry, &row) in self.rows.iter().flatten().enumerate() {
            visit(entry, cells[row as usize]);
        }
    }
}
