use tabsight_spell::{self as spell, I256};

fn text(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = b"before ".to_vec();
    write(&mut out);
    String::from_utf8(out).unwrap().strip_prefix("before ").unwrap().to_string()
}

#[test]
fn dates_agree_with_counting_the_days() {
    let mut days = -719_528;
    for year in 0..2401 {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        for (month, length) in (1..).zip([31, 28 + i32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
            for day in 1..=length {
                assert_eq!(text(|out| spell::date(days, out)), format!("{year:04}-{month:02}-{day:02}"));
                days += 1;
            }
        }
    }
}

#[test]
fn far_years_have_a_sign_and_six_digits() {
    assert_eq!(text(|out| spell::date(-719_529, out)), "-000001-12-31");
    assert_eq!(text(|out| spell::datetime(i64::MAX, 6, true, out)), "+294247-01-10T04:00:54.775807Z");
}

#[test]
fn a_fraction_of_a_second_has_whole_groups_of_three() {
    assert_eq!(text(|out| spell::clock(61_500_000_000, 9, out)), "00:01:01.500");
    assert_eq!(text(|out| spell::datetime(-1, 3, false, out)), "1969-12-31T23:59:59.999");
}

#[test]
fn decimals_agree_with_dividing() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let (unscaled, scale) = (random.i128(..) >> random.u32(1..128), random.usize(1..38));
        let (sign, unit) = (if unscaled < 0 { "-" } else { "" }, 10_i128.pow(scale as u32));
        let expected = format!("{sign}{}.{:0scale$}", unscaled.abs() / unit, unscaled.abs() % unit);
        assert_eq!(text(|out| spell::decimal(unscaled.into(), scale as i32, out)), expected);
    }
    assert_eq!(text(|out| spell::decimal(I256::new(-12), -2, out)), "-1200");
}

#[test]
fn wide_bytes_order_as_their_values_do() {
    let values = [I256::MIN, I256::new(-256), I256::MINUS_ONE, I256::ZERO, I256::new(255), I256::new(256), I256::MAX];
    assert!(values.map(spell::wide_bytes).is_sorted());
    assert_eq!(values.map(|value| spell::wide_value(&spell::wide_bytes(value))), values);
}
