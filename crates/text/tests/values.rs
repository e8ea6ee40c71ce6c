use fastrand::Rng;
use tabsight_column::{TextBuilder, Values};
use tabsight_text::{ParseRequest, Plan, Plans, Reading, days_from_civil, parse_chunk};

fn parse(cells: &[String], reading: Reading) -> Values {
    let mut chunk = TextBuilder::default();
    cells.iter().for_each(|cell| chunk.push(Some(cell.as_bytes())));
    let plans = Plans { plans: vec![Plan { readings: reading.bit(), ..Plan::default() }], ..Plans::default() };
    let parsed = parse_chunk(ParseRequest { chunk: chunk.finish(), plans, most_failed_rows: 1 });
    assert_eq!(parsed.failed_rows.first().map(|&row| &cells[row as usize]), None);
    parsed.part.numbers.unwrap().values
}

#[test]
fn integers_of_every_length_are_exact() {
    let mut rng = Rng::with_seed(1);
    let integers: Vec<i64> = (0..20_000).map(|_| rng.i64(..) >> rng.u32(..64)).chain([i64::MIN, i64::MAX]).collect();
    let cells: Vec<String> = integers.iter().map(i64::to_string).collect();
    assert_eq!(parse(&cells, Reading::Integer), Values::I64(integers));
}

#[test]
fn floats_round_as_the_standard_library_rounds_them_with_either_mark() {
    let mut rng = Rng::with_seed(2);
    let cells: Vec<String> = (0..20_000)
        .map(|_| {
            let fraction: String = (0..rng.usize(1..22)).map(|_| rng.digit(10)).collect();
            let exponent = if rng.u8(..4) == 0 { format!("e{}", rng.i32(-320..280)) } else { String::new() };
            format!("{}.{fraction}{exponent}", rng.i64(..) >> rng.u32(12..64))
        })
        .collect();
    let expected = Values::F64(cells.iter().map(|cell| cell.parse().unwrap()).collect());
    assert_eq!(parse(&cells, Reading::Point), expected);
    let with_commas: Vec<String> = cells.iter().map(|cell| cell.replace('.', ",")).collect();
    assert_eq!(parse(&with_commas, Reading::Comma), expected);
}

#[test]
fn every_date_follows_the_day_before() {
    let mut expected = -719_528;
    for year in 0..10_000 {
        let february = if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) { 29 } else { 28 };
        for (length, month) in [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].into_iter().zip(1..) {
            for day in 1..=length {
                assert_eq!(days_from_civil(year, month, day), Some(expected));
                expected += 1;
            }
            assert_eq!(days_from_civil(year, month, length + 1), None);
        }
    }
}
