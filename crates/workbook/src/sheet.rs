use std::io::Write;
use std::sync::{Arc, Mutex};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use tabsight_column::Failure;
use tabsight_write::{Column, Kind};

use crate::value::{Value, value_of};

pub struct Sheet {
    pub names: Vec<String>,
    pub columns: Vec<Column>,
}

/// The workbook owns its writer until the end, so the bytes are collected through a second handle.
#[derive(Clone, Default)]
struct Sink(Arc<Mutex<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().expect("one thread").write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// One sheet under a bold, frozen header. Rows are compressed as they are written, so the XML is never held whole.
pub fn write_workbook(sheet: &Sheet) -> Result<Vec<u8>, Failure> {
    let sink = Sink::default();
    let mut workbook = Workbook::new();
    let worksheet = start(&mut workbook, sink.clone(), sheet).map_err(failed)?;
    write_rows(worksheet, sheet)?;
    workbook.save_to_writer_finish().map_err(failed)?;
    Ok(std::mem::take(&mut sink.0.lock().expect("one thread")))
}

fn failed(error: XlsxError) -> Failure {
    Failure::new("WRITE_FAILED", format!("The workbook could not be written: {error} Write CSV or Parquet."))
}

fn start<'a>(workbook: &'a mut Workbook, sink: Sink, sheet: &Sheet) -> Result<&'a mut Worksheet, XlsxError> {
    // A fixed date, so that the same table gives the same bytes.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    workbook.save_to_writer_start(sink)?;
    let worksheet = workbook.add_worksheet_with_streaming()?;
    worksheet.set_freeze_panes(1, 0)?;
    for (position, (name, column)) in (0..).zip(sheet.names.iter().zip(&sheet.columns)) {
        // A date in too narrow a column shows as ####.
        let width = number_format(column).len().max(name.chars().count()).clamp(8, 40) + 3;
        worksheet.set_column_width(position, width as f64)?;
    }
    let bold = Format::new().set_bold();
    for (position, name) in (0..).zip(&sheet.names) {
        worksheet.write_string_with_format(0, position, name, &bold)?;
    }
    Ok(worksheet)
}

fn number_format(column: &Column) -> &'static str {
    match column.kind {
        Kind::Date => "yyyy-mm-dd",
        Kind::Datetime if column.zoned => "yyyy-mm-dd hh:mm:ss \"UTC\"",
        Kind::Datetime => "yyyy-mm-dd hh:mm:ss",
        // Under the general format, a long integer shows as a power of ten.
        Kind::Signed | Kind::Unsigned => "0",
        _ => "General",
    }
}

fn write_rows(worksheet: &mut Worksheet, Sheet { names, columns }: &Sheet) -> Result<(), Failure> {
    let formats: Vec<_> = columns.iter().map(|column| Format::new().set_num_format(number_format(column))).collect();
    let mut cursors: Vec<_> = columns.iter().map(Column::cells).collect();
    let mut scratch = Vec::new();
    for row in 1..=columns.first().map_or(0, Column::len) as u32 {
        for (position, cells) in cursors.iter_mut().enumerate() {
            let (cell, place) = (cells.next().expect("columns of one length"), position as u16);
            let written = match value_of(&columns[position], cell, &mut scratch) {
                Value::Blank => continue,
                Value::Boolean(flag) => worksheet.write_boolean(row, place, flag),
                Value::Number(number) => worksheet.write_number_with_format(row, place, number, &formats[position]),
                Value::Text(text) => worksheet.write_string(row, place, text),
            };
            written.map_err(|error| match error {
                XlsxError::MaxStringLengthExceeded => too_long(&names[position], row - 1),
                error => failed(error),
            })?;
        }
    }
    Ok(())
}

fn too_long(name: &str, row: u32) -> Failure {
    let cause = format!("Row {row} of column {name:?} has more than the 32,767 characters that an xlsx cell holds.");
    Failure::new("LIMIT_EXCEEDED", cause + " Write CSV or Parquet.")
}
