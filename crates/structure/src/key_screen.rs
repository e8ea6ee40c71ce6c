//! Counts the repeats of many small sets of columns in a sample.

use tabsight_column::FastMap;

pub struct KeyTrial {
    /// Up to four positions in the screen's columns.
    pub columns: Vec<u16>,
    pub allowed: u32,
}

pub struct KeyScreen {
    pub columns: Vec<Vec<u16>>,
    pub trials: Vec<KeyTrial>,
}

/// Up to four codes as one number, or `None` if one is missing.
#[inline]
pub(crate) fn combination(columns: &[&[u16]], row: usize) -> Option<u64> {
    columns.iter().try_fold(0, |packed, codes| (codes[row] != 0).then(|| packed << 16 | u64::from(codes[row])))
}

pub(crate) fn pick<'a>(columns: &'a [Vec<u16>], positions: &[u16]) -> Vec<&'a [u16]> {
    positions.iter().map(|&position| &columns[position as usize][..]).collect()
}

/// The last row seen with each combination.
pub(crate) type LastRows = FastMap<u64, u32>;

/// Each trial's repeats, counted no further than one past what it allows.
pub fn screen_keys(KeyScreen { columns, trials }: KeyScreen) -> Vec<u32> {
    let mut seen = LastRows::default();
    trials.iter().map(|trial| repeats(&pick(&columns, &trial.columns), trial.allowed, &mut seen)).collect()
}

#[inline(never)]
fn repeats(columns: &[&[u16]], allowed: u32, seen: &mut LastRows) -> u32 {
    seen.clear();
    let repeats = (0..columns[0].len()).filter_map(|row| seen.insert(combination(columns, row)?, row as u32));
    repeats.take(allowed as usize + 1).count() as u32
}
