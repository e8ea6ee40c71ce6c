//! ISO 8601. A time is a count of ticks, of which a second has `10^digits`.

const SECONDS_PER_DAY: i64 = 86_400;

#[inline]
fn padded(mut value: u64, width: usize, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + width.max(value.checked_ilog10().unwrap_or(0) as usize + 1), b'0');
    for digit in out[start..].iter_mut().rev() {
        *digit += (value % 10) as u8;
        value /= 10;
    }
}

/// Days since 1970-01-01, by Howard Hinnant's `civil_from_days`: years start in March, and repeat after 400.
pub fn date(days: i64, out: &mut Vec<u8>) {
    let (era, day_of_era) = ((days + 719_468).div_euclid(146_097), (days + 719_468).rem_euclid(146_097) as u32);
    let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    let months_from_march = (5 * day_of_year + 2) / 153;
    let year = era * 400 + i64::from(year_of_era) + i64::from(months_from_march >= 10);
    let is_expanded = !(0..=9999).contains(&year);
    if is_expanded {
        out.push(if year < 0 { b'-' } else { b'+' });
    }
    padded(year.unsigned_abs(), if is_expanded { 6 } else { 4 }, out);
    for part in [(months_from_march + 2) % 12 + 1, day_of_year - (153 * months_from_march + 2) / 5 + 1] {
        out.push(b'-');
        padded(part.into(), 2, out);
    }
}

/// `HH:MM:SS`, with as many groups of three decimals as the value needs.
pub fn clock(ticks: i64, digits: u32, out: &mut Vec<u8>) {
    if ticks < 0 {
        out.push(b'-');
    }
    let per_second = 10_u64.pow(digits);
    let (seconds, mut fraction) = (ticks.unsigned_abs() / per_second, ticks.unsigned_abs() % per_second);
    padded(seconds / 3600, 2, out);
    for part in [seconds / 60 % 60, seconds % 60] {
        out.push(b':');
        padded(part, 2, out);
    }
    if fraction > 0 {
        let mut width = digits as usize;
        while fraction % 1000 == 0 {
            (fraction, width) = (fraction / 1000, width - 3);
        }
        out.push(b'.');
        padded(fraction, width, out);
    }
}

pub fn datetime(ticks: i64, digits: u32, zoned: bool, out: &mut Vec<u8>) {
    let per_day = SECONDS_PER_DAY * 10_i64.pow(digits);
    date(ticks.div_euclid(per_day), out);
    out.push(b'T');
    clock(ticks.rem_euclid(per_day), digits, out);
    if zoned {
        out.push(b'Z');
    }
}
