//! Any cell under any reading: no panic, the fast paths agree with the general ones, and floats with Rust's own.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tabsight_column::{TextBuilder, Values};
use tabsight_text::{ParseRequest, Plan, Plans, Reading, parse_chunk};

fuzz_target!(|data: &[u8]| {
    let [options, cell @ ..] = data else { return };
    let readings = 1 << (options % 12);
    let parse = |padding: &[u8]| {
        let mut cells = TextBuilder::default();
        // The first two settle the decimal mark, which opens the fast path. A leading space closes it.
        for cell in [b"1.5", b"1,5", &[padding, cell].concat()[..]] {
            cells.push(Some(cell));
        }
        let plan =
            Plan { readings, is_declared: options & 64 != 0, mixes_dates: options & 128 != 0, ..Plan::default() };
        let plans = Plans { plans: vec![plan], ..Plans::default() };
        parse_chunk(ParseRequest { chunk: cells.finish(), plans, most_failed_rows: 3 })
    };
    let (fast, general) = (parse(b""), parse(b" "));
    assert_eq!((&fast.part.numbers, &fast.failed_rows), (&general.part.numbers, &general.failed_rows));

    if let Some(Values::F64(values)) = fast.part.numbers.map(|chunk| chunk.values)
        && let Some(expected) = str::from_utf8(cell).ok().and_then(|text| text.parse::<f64>().ok())
        && readings == Reading::Point.bit()
        && !fast.failed_rows.contains(&2)
    {
        assert_eq!(values[2], expected);
    }
});
