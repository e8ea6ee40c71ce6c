use fastrand::Rng;
use tabsight_text::{BlockRange, BlockRequest, Dialect, Plan, Plans, Reading, read_block};

/// Rows that start with a letter, so that none is blank. Each column has its own number of distinct values.
fn random_rows(rng: &mut Rng) -> Vec<Vec<String>> {
    let cell = |seed: u64| -> String {
        let mut rng = Rng::with_seed(seed);
        (0..rng.usize(..80) / rng.usize(1..9))
            .map(|_| rng.choice(['a', 'a', 'b', ',', '"', '\r', '\n', ' ', 'é']).unwrap())
            .collect()
    };
    let distinct: Vec<u64> = (0..rng.usize(1..5)).map(|_| 1 << rng.u32(..14)).collect();
    (0..rng.usize(1..3000))
        .map(|_| ["x".to_string()].into_iter().chain(distinct.iter().map(|&count| cell(rng.u64(..count)))).collect())
        .collect()
}

#[test]
fn text_that_a_naive_writer_quoted_reads_back_the_same() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        let rows = random_rows(&mut rng);
        let field = |cell: &String| match cell.contains([',', '\r', '\n']) || cell.starts_with('"') {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let text: String =
            rows.iter().map(|row| row.iter().map(field).collect::<Vec<_>>().join(",") + "\r\n").collect();
        let lines = text.replace("\r\n", "\n").matches(['\r', '\n']).count();
        let request = BlockRequest {
            dialect: Dialect { delimiter: b',', quote: Some(b'"'), skips_spaces: false, is_sheet: false },
            plans: Plans { plans: vec![Plan { readings: Reading::Text.bit(), ..Plan::default() }], ..Plans::default() },
            least_fields: rows[0].len(),
            most_fields: rows[0].len(),
            keeps_empty_rows: false,
        };
        let range = BlockRange { end: text.len(), bytes: text.into_bytes(), guesses_start: false, ends_file: true };
        let block = read_block(&request, range);
        assert_eq!((block.row_count, block.parts.len()), (rows.len(), rows[0].len()));
        assert_eq!(block.line_count, lines);
        for (column, part) in block.parts.iter().enumerate() {
            for (row, cells) in rows.iter().enumerate() {
                let expected = Some(cells[column].as_bytes()).filter(|cell| !cell.is_empty());
                assert_eq!(part.text.as_ref().unwrap().get(row), expected);
            }
        }
    }
}
