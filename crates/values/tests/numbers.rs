use tabsight_column::{Codes, Domain, NumberChunk, NumberColumn, Values};
use tabsight_values::{
    CardsRequest, DigitsRequest, GroupEndsRequest, MultiplesRequest, find_card_numbers, find_multiples, group_ends,
    tally_digits,
};

#[test]
fn digits_agree_with_the_written_number() {
    let mut random = fastrand::Rng::with_seed(2);
    let cents: Vec<i64> = (0..5000).map(|_| random.i64(-99_999..99_999) / 10i64.pow(random.u32(..5))).collect();
    let column = NumberColumn::from_floats(cents.iter().map(|&cents| cents as f64 / 100.0).collect());
    let (mut endings, mut leading) = (vec![0; 1000], vec![0; 10]);
    for size in cents.iter().map(|cents| cents.unsigned_abs()).filter(|&size| size > 0) {
        endings[size as usize % 1000] += 1;
        leading[usize::from(size.to_string().as_bytes()[0] - b'0')] += 1;
    }
    let tally = tally_digits(DigitsRequest { column: column.clone(), weights: Vec::new(), unit: 0.01 });
    assert_eq!((tally.endings, tally.leading), (endings, leading));

    let round: Vec<u32> = (0..5000).filter(|&row| cents[row as usize] != 0 && cents[row as usize] % 5 == 0).collect();
    assert_eq!(find_multiples(MultiplesRequest { column, unit: 0.01, multiple: 5, limit: usize::MAX }), round);
}

#[test]
fn group_ends_agree_with_sorting_each_group() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let (rows, depth) = (random.usize(..200), random.usize(1..10));
        let odd = [f64::NAN, f64::INFINITY];
        let values: Vec<f64> =
            (0..rows).map(|_| odd.get(random.usize(..20)).copied().unwrap_or(random.i8(-20..20).into())).collect();
        let codes: Vec<u8> = (0..rows).map(|_| random.u8(..5)).collect();
        let column = NumberColumn::from_floats(values.clone());
        let ends = group_ends(GroupEndsRequest { column, codes: Codes::U8(codes.clone()), groups: 4, depth });
        for (code, group) in (1..).zip(ends) {
            let rows = (0..rows).filter(|&row| codes[row] == code && values[row].is_finite());
            let mut members: Vec<f64> = rows.map(|row| values[row]).collect();
            members.sort_by(f64::total_cmp);
            assert_eq!(group.count as usize, members.len());
            assert_eq!(group.highest.values, members.iter().rev().take(depth).copied().collect::<Vec<_>>());
            assert_eq!(group.lowest.values, members.iter().take(depth).map(|value| -value).collect::<Vec<_>>());
            assert!(group.highest.rows.iter().map(|&row| values[row as usize]).eq(group.highest.values));
        }
    }
}

#[test]
fn card_numbers_are_found_among_integers() {
    let values = Values::I64(vec![4_111_111_111_111_111, 0, -4_111_111_111_111_111, 5_555_555_555_554_445, 7]);
    let chunks = vec![NumberChunk { values, validity: None }];
    let column = NumberColumn { chunks, domain: Domain::Signed, scale: 0, masked: Vec::new() };
    let classes = find_card_numbers(CardsRequest { column, limit: 5 });
    assert_eq!((&classes[0].entries, &classes[1].entries), (&vec![0], &vec![3]));
}
