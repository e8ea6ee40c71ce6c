use tabsight_clean::*;
use tabsight_column::{Bitmap, Codes, Domain, NumberChunk, NumberColumn, TextBuilder, TextChunk, Values};

const CELLS: [&str; 12] = ["a", " a", "b\u{a0}", "\u{3000}É", "", " ", "N/A", " n/a ", "--", "-5", "-999.0", "None"];

/// The same random cells with one entry a row, and as a dictionary that also has an entry in no use.
fn random_chunks(seed: u64) -> (Vec<Option<&'static str>>, [TextChunk; 2]) {
    let mut random = fastrand::Rng::with_seed(seed);
    let entries: Vec<Option<usize>> =
        (0..random.usize(1..60)).map(|_| random.usize(..=CELLS.len()).checked_sub(1)).collect();
    let cells: Vec<_> = entries.iter().map(|entry| entry.map(|entry| CELLS[entry])).collect();
    let flat = chunk_of(cells.iter().copied());
    let indices = Some(Codes::U8(entries.iter().map(|entry| entry.unwrap_or(0) as u8).collect()));
    let dictionary = chunk_of(CELLS.into_iter().chain([" unused "]).map(Some));
    (cells, [TextChunk { indices, validity: flat.validity.clone(), ..dictionary }, flat])
}

fn chunk_of<'a>(cells: impl Iterator<Item = Option<&'a str>>) -> TextChunk {
    let mut builder = TextBuilder::default();
    cells.for_each(|cell| builder.push(cell.map(str::as_bytes)));
    builder.finish()
}

#[test]
fn scrubbing_equals_the_same_steps_on_each_cell() {
    for (cells, chunks) in (0..200).map(random_chunks) {
        let is_missing = |cell: &str| ["", "N/A", "n/a", "--", "-999.0"].contains(&cell.trim());
        let expected: Vec<_> = cells
            .iter()
            .map(|cell| cell.filter(|cell| !is_missing(cell)).map(|cell| cell.trim().to_lowercase()))
            .collect();
        for chunk in chunks {
            let scrubbed = scrub(ScrubRequest {
                chunk: chunk.clone(),
                trims: true,
                takes_blank: true,
                takes_usual: true,
                own: vec!["-999".into()],
                labels: vec!["None".into()],
                has_decimal_comma: false,
                string_case: Some(StringCase::Lower),
            });
            let result = TextChunk { validity: scrubbed.validity, ..scrubbed.chunk.unwrap_or(chunk) };
            let found = (0..result.len()).map(|row| result.get(row).map(|cell| String::from_utf8_lossy(cell).into()));
            assert_eq!(found.collect::<Vec<_>>(), expected);
            assert_eq!(scrubbed.trimmed.count, cells.iter().flatten().filter(|cell| cell.trim() != **cell).count());
            assert_eq!(scrubbed.nulled.rows.len(), cells.iter().flatten().filter(|cell| is_missing(cell)).count());
        }
    }
}

fn cast_numbers(chunk: TextChunk) -> Cast {
    let reading =
        Reading { target: Target::Number, has_decimal_comma: false, is_day_first: false, is_year_first: false };
    cast(CastRequest { chunk, reading, form: 0 })
}

#[test]
fn a_cast_fails_in_the_rows_where_the_standard_parser_does() {
    for (cells, chunks) in (0..200).map(random_chunks) {
        let fails = |&row: &u32| cells[row as usize].is_some_and(|cell| cell.parse::<f64>().is_err());
        for chunk in chunks {
            assert_eq!(cast_numbers(chunk).failed, (0..cells.len() as u32).filter(fails).collect::<Vec<_>>());
        }
    }
}

#[test]
fn any_float_as_programs_print_it_is_cast_with_no_loss() {
    let mut random = fastrand::Rng::with_seed(1);
    let floats: Vec<f64> = (0..2000).map(|_| (random.f64() - 0.5) * 10f64.powi(random.i32(-8..12))).collect();
    for print in [|value: &f64| format!("{value:?}"), |value: &f64| format!("{value:.18e}")] {
        let texts: Vec<String> = floats.iter().map(print).collect();
        let result = cast_numbers(chunk_of(texts.iter().map(|text| Some(text.as_str()))));
        assert_eq!(result.numbers.values, Values::F64(floats.clone()));
        assert!(result.notes.iter().all(|noted| matches!(noted.note, Note::Proven | Note::Ambiguous)));
    }
}

#[test]
fn empty_rows_are_those_missing_in_every_column_however_each_is_cut() {
    let mut random = fastrand::Rng::with_seed(2);
    for row_count in 1..100 {
        let columns: Vec<Vec<bool>> = (0..3).map(|_| (0..row_count).map(|_| random.u8(..4) > 0).collect()).collect();
        let gaps_of = |is_missing: &Vec<bool>| {
            let run = |rows: &[bool]| {
                let floats =
                    Values::F32(rows.iter().map(|&is_missing| if is_missing { f32::NAN } else { 0.0 }).collect());
                let validity = Bitmap { bytes: vec![u8::MAX; 16], offset: 3 };
                Run { length: rows.len(), validity: Some(validity), floats: Some(floats) }
            };
            find_gaps(Presence { runs: is_missing.chunks(random.usize(1..30)).map(run).collect() }).bits
        };
        let dropped = empty_rows(EmptyRows { gaps: columns.iter().map(gaps_of).collect() });
        let (empty, rest): (Vec<u32>, Vec<u32>) =
            (0..row_count as u32).partition(|&row| columns.iter().all(|column| column[row as usize]));
        assert_eq!(dropped, empty);
        assert_eq!(kept_rows(KeptRows { row_count, dropped }), rest);
    }
}

#[test]
fn the_mean_of_the_largest_integers_is_exact() {
    let chunks = vec![NumberChunk { values: Values::I64(vec![i64::MAX, i64::MAX, 3]), validity: None }];
    let column = NumberColumn { chunks, domain: Domain::Signed, scale: 0, masked: Vec::new() };
    let Fraction { high, low, denominator } = exact_centre(CentreRequest { column, wide: None, is_median: false });
    assert_eq!((high.as_str(), low.as_str(), denominator), ("0", "18446744073709551617", 3));
}
