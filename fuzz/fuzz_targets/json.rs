//! Any bytes as JSON records: no panic, every column as long as the block, and the same rows when cut in two.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tabsight_json::{BlockRequest, read_block};
use tabsight_text::{BlockRange, Plan, Plans, Reading};

fuzz_target!(|data: &[u8]| {
    let [options, cut, bytes @ ..] = data else { return };
    let read = |bytes: &[u8], guesses_start, ends_file| {
        let request = BlockRequest {
            is_array: options & 1 == 1,
            names: Vec::new(),
            nested_names: vec!["n".into()],
            plans: Plans { plans: vec![Plan { readings: Reading::ANY, ..Plan::default() }], ..Plans::default() },
            most_columns: 100,
            keeps_strings: options & 4 == 4,
        };
        read_block(request, BlockRange { bytes: bytes.to_vec(), guesses_start, end: bytes.len(), ends_file })
    };
    read(bytes, true, options & 2 == 2);

    let whole = read(bytes, false, true);
    if whole.fault.is_some() {
        return;
    }
    for column in &whole.columns {
        assert!(column.part.numbers.iter().all(|chunk| chunk.values.len() == whole.row_count));
        assert!(column.part.text.iter().all(|chunk| chunk.len() == whole.row_count));
    }
    let first = read(&bytes[..usize::from(*cut).min(bytes.len())], false, false);
    let second = read(&bytes[first.next..], false, true);
    assert_eq!((first.fault, second.fault), (None, None));
    assert_eq!(first.row_count + second.row_count, whole.row_count);
    assert_eq!(first.line_count + second.line_count, whole.line_count);
});
