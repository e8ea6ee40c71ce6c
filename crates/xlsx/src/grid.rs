//! Lays cells out as rows of equal width, with no room taken for empty cells until their number is known.

use tabsight_column::Failure;

/// Beyond this area, a sheet must not be nearly all empty.
const MOST_SPARSE_CELLS: u64 = 50_000_000;
const MOST_EMPTY_PER_FILLED: u64 = 100;
const MOST_NOTE_ROWS: usize = 20;

struct Row {
    number: u32,
    first_column: u32,
    last_column: u32,
    /// Where its fields end in `Grid::fields`.
    end: usize,
}

#[derive(Default)]
pub struct Grid {
    fields: Vec<u8>,
    rows: Vec<Row>,
    filled: u64,
}

/// A 0-based position as the sheet names it, such as B7.
fn cell_name(row: u32, column: u32) -> String {
    let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let name: Vec<char> = letters.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("{}{}", name.iter().rev().collect::<String>(), u64::from(row) + 1)
}

fn too_sparse(row: u32, column: u32) -> Failure {
    let corner = cell_name(row, column);
    let message =
        format!("The sheet reaches to {corner} but is nearly all empty. Delete the cells far from the table.");
    Failure::new("LIMIT_EXCEEDED", message)
}

impl Grid {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether it is more than a title or a few lines of notes.
    pub fn is_table(&self) -> bool {
        self.rows.len() > MOST_NOTE_ROWS
            || self.rows.iter().filter(|row| row.last_column > row.first_column).count() > 1
    }

    pub fn byte_count(&self) -> usize {
        self.fields.len()
    }

    /// Adds a cell, whose field `write` appends.
    pub fn push(&mut self, (number, column): (u32, u32), write: impl FnOnce(&mut Vec<u8>)) -> Result<(), Failure> {
        self.filled += 1;
        self.check_area(number, column)?;
        match self.rows.last() {
            Some(row) if (row.number, row.last_column) >= (number, column) => {
                let message =
                    format!("The sheet's cells are out of order at {}. Save it again.", cell_name(number, column));
                return Err(Failure::new("MALFORMED_FILE", message));
            }
            Some(row) if row.number == number => pad(&mut self.fields, b',', column - row.last_column),
            _ => self.rows.push(Row { number, first_column: column, last_column: column, end: 0 }),
        }
        write(&mut self.fields);
        let row = self.rows.last_mut().expect("a row");
        (row.last_column, row.end) = (column, self.fields.len());
        Ok(())
    }

    fn check_area(&self, row: u32, column: u32) -> Result<(), Failure> {
        let area = (u64::from(row) + 1).saturating_mul(u64::from(column) + 1);
        if area > MOST_SPARSE_CELLS.max(self.filled * MOST_EMPTY_PER_FILLED) {
            Err(too_sparse(row, column))
        } else {
            Ok(())
        }
    }

    /// Columns to the left of every cell are dropped. Rows above are not, so that a line's number is its row's.
    pub fn into_text(self) -> Result<Vec<u8>, Failure> {
        let left = self.rows.iter().map(|row| row.first_column).min().unwrap_or(0);
        let right = self.rows.iter().map(|row| row.last_column).max().unwrap_or(0);
        self.check_area(self.rows.last().map_or(0, |row| row.number), right)?;
        let mut text = Vec::with_capacity(self.fields.len() + self.rows.len());
        let (mut start, mut next_number) = (0, 0);
        for row in &self.rows {
            pad(&mut text, b'\n', row.number - next_number);
            pad(&mut text, b',', row.first_column - left);
            text.extend_from_slice(&self.fields[start..row.end]);
            pad(&mut text, b',', right - row.last_column);
            text.push(b'\n');
            (start, next_number) = (row.end, row.number + 1);
        }
        Ok(text)
    }
}

fn pad(text: &mut Vec<u8>, byte: u8, count: u32) {
    text.resize(text.len() + count as usize, byte);
}
