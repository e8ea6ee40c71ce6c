//! Any bytes under any dialect: no panic, every column as long as the block, and the same rows when cut in two.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tabsight_text::{
    Block, BlockRange, BlockRequest, Dialect, HeadRequest, Plan, Plans, Reading, read_block, read_head,
};

fuzz_target!(|data: &[u8]| {
    let [options, cut, bytes @ ..] = data else { return };
    let has = |bit: u8| options >> bit & 1 == 1;
    let delimiter = b",;\t|"[usize::from(options & 3)];
    let dialect = Dialect { delimiter, quote: has(2).then_some(b'"'), skips_spaces: has(3), is_sheet: false };
    let fields = 1 + usize::from(options >> 6);
    let read = |bytes: &[u8], guesses_start, ends_file| -> Block {
        let plan = Plan { readings: Reading::ANY, takes_usual_missing: true, is_declared: has(4), ..Plan::default() };
        let request = BlockRequest {
            dialect,
            plans: Plans { plans: vec![plan], choices: Vec::new(), usual_missing: vec!["NA".into()] },
            least_fields: fields,
            most_fields: fields,
            keeps_empty_rows: has(5),
        };
        read_block(&request, BlockRange { bytes: bytes.to_vec(), guesses_start, end: bytes.len(), ends_file })
    };
    read_head(HeadRequest { dialect, ends_file: has(5), most_rows: 8, most_fields: 8, bytes: bytes.to_vec() });
    read(bytes, true, has(5));

    let whole = read(bytes, false, true);
    if whole.fault.is_some() {
        return;
    }
    for part in &whole.parts {
        assert!(part.numbers.iter().all(|chunk| chunk.values.len() == whole.row_count));
        for chunk in part.text.iter().filter(|_| part.numbers.is_none()) {
            assert_eq!(chunk.len(), whole.row_count);
            assert!((0..chunk.len()).filter_map(|row| chunk.get(row)).all(|cell| str::from_utf8(cell).is_ok()));
        }
    }
    let first = read(&bytes[..usize::from(*cut).min(bytes.len())], false, false);
    let second = read(&bytes[first.next..], false, true);
    assert_eq!(first.row_count + second.row_count, whole.row_count);
    assert_eq!(first.line_count + second.line_count, whole.line_count);
    assert_eq!(first.long_rows + second.long_rows, whole.long_rows);
});
