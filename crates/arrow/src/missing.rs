//! Turns a column's placeholders into missing rows.

use tabsight_column::{Bitmap, BitmapBuilder, NumberColumn, TextColumn};

fn bitmap_of(length: usize, is_present: impl Iterator<Item = bool>) -> Option<Bitmap> {
    let mut validity = BitmapBuilder::default();
    is_present.enumerate().filter(|&(_, is_present)| !is_present).for_each(|(row, _)| validity.set_missing(row));
    validity.finish(length)
}

pub fn present_numbers(column: NumberColumn) -> Option<Bitmap> {
    bitmap_of(column.len(), column.floats().into_iter().map(|value| !value.is_nan()))
}

pub fn present_text(column: TextColumn) -> Option<Bitmap> {
    bitmap_of(column.len(), column.cells().map(|cell| cell.is_some()))
}
