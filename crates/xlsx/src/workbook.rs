use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use tabsight_column::Failure;
use zip::ZipArchive;

use crate::cell::write_field;
use crate::grid::Grid;

/// The shared strings, and the sheet's values twice over, must fit in wasm's memory.
const MOST_HELD_BYTES: u64 = 1 << 30;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

#[derive(Default)]
pub struct SheetRequest {
    pub name: Option<String>,
    /// From 1. With no name and no number, the first visible sheet that holds a table is read.
    pub number: Option<f64>,
    pub has_decimal_comma: bool,
    pub max_bytes: f64,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub struct Sheet {
    /// The workbook's sheets, in order.
    pub names: Vec<String>,
    /// `None` if there is no such sheet.
    pub name: Option<String>,
    pub text: Vec<u8>,
    pub error_cells: usize,
    /// Some true number was written with the decimal mark.
    pub has_fractions: bool,
}

fn damaged(cause: impl Display) -> Failure {
    Failure::new("MALFORMED_FILE", format!("The workbook is damaged or cut off ({cause}). Get or save it again."))
}

fn too_large(most: u64) -> Failure {
    let advice = if most < MOST_HELD_BYTES { "Raise `limits.maxBytes`" } else { "Save the sheet as CSV" };
    Failure::new("LIMIT_EXCEEDED", format!("The workbook unpacks to more than {most} bytes. {advice}."))
}

/// Looks at the archive's directory alone, so that nothing is unpacked for a file that will be refused.
/// Gives the size of the shared strings.
fn check_archive(bytes: &[u8], max_bytes: u64) -> Result<usize, Failure> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut total, mut shared_bytes, mut is_workbook) = (0u64, 0, false);
    for position in 0..archive.len() {
        let entry = archive.by_index_raw(position).map_err(damaged)?;
        let path = entry.name_raw().to_ascii_lowercase();
        total = total.saturating_add(entry.size());
        is_workbook |= path.ends_with(b".xml") && path.windows(8).any(|word| word == b"workbook");
        shared_bytes = shared_bytes.max(if path.ends_with(b"sharedstrings.xml") { entry.size() } else { 0 });
    }
    if !is_workbook {
        let message = "The file is a zip archive but no xlsx workbook. Unpack it, or save the table as xlsx or CSV.";
        return Err(Failure::new("NOT_A_TABLE", message));
    }
    if total > max_bytes {
        return Err(too_large(max_bytes));
    }
    if shared_bytes > MOST_HELD_BYTES { Err(too_large(MOST_HELD_BYTES)) } else { Ok(shared_bytes as usize) }
}

pub fn read_sheet(request: SheetRequest) -> Result<Sheet, Failure> {
    let shared_bytes = check_archive(&request.bytes, request.max_bytes as u64)?;
    // Grows wasm's memory once. Growing it a page at a time, string by string, would take as long as the reading.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(shared_bytes + shared_bytes / 2)));
    let mut workbook = Workbook::new(Cursor::new(&request.bytes)).map_err(damaged)?;
    let names = workbook.sheet_names();
    let mut sheets: Vec<_> = workbook.sheets_metadata().iter().cloned().zip(1..).collect();
    sheets.retain(|(sheet, number)| match (&request.name, request.number) {
        (Some(name), _) => sheet.name == *name,
        (_, Some(wanted)) => f64::from(*number) == wanted,
        _ => true,
    });
    sheets.sort_by_key(|(sheet, _)| sheet.visible != SheetVisible::Visible);
    let mut first_filled = None;
    for (sheet, _) in sheets.iter().filter(|(sheet, _)| sheet.typ == SheetType::WorkSheet) {
        if first_filled.is_some() && sheet.visible != SheetVisible::Visible {
            break;
        }
        let (grid, summary) = read_cells(&mut workbook, &sheet.name, &request)?;
        if grid.is_table() {
            return Ok(Sheet { names, text: grid.into_text()?, ..summary });
        }
        first_filled = first_filled.or((!grid.is_empty()).then_some((grid, summary)));
    }
    Ok(match first_filled {
        Some((grid, summary)) => Sheet { names, text: grid.into_text()?, ..summary },
        None => Sheet { names, name: sheets.first().map(|(sheet, _)| sheet.name.clone()), ..Sheet::default() },
    })
}

fn read_cells(workbook: &mut Workbook, name: &str, request: &SheetRequest) -> Result<(Grid, Sheet), Failure> {
    let most_bytes = MOST_HELD_BYTES.min(request.max_bytes as u64);
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut grid, mut sheet) = (Grid::default(), Sheet { name: Some(name.into()), ..Sheet::default() });
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        match cell.get_value() {
            DataRef::Empty | DataRef::SharedString("") => {}
            DataRef::String(text) if text.is_empty() => {}
            value => {
                sheet.error_cells += usize::from(matches!(value, DataRef::Error(_)));
                sheet.has_fractions |= matches!(value, DataRef::Float(number) if number.fract() != 0.0);
                grid.push(cell.get_position(), |out| write_field(value, request.has_decimal_comma, out))?;
            }
        }
        if grid.byte_count() as u64 > most_bytes {
            return Err(too_large(most_bytes));
        }
    }
    Ok((grid, sheet))
}
