//! A variable cut into bins, for the histograms that probes and slices share.

use crate::variable::Ranked;

const NUMBER_BINS: usize = 32;
const MOST_LEVEL_BINS: usize = 255;

pub(crate) struct Binned {
    /// Each row's bin. Bin 0 holds missing rows, and levels too rare for a bin of their own.
    pub bins: Vec<u8>,
    /// Each bin's lowest code.
    pub first_codes: Vec<u16>,
    /// The bins are levels, in no order.
    pub grouped: bool,
}

#[inline(never)]
pub(crate) fn bin_all(ranked: &[Ranked]) -> Vec<Binned> {
    ranked.iter().map(Binned::new).collect()
}

impl Binned {
    #[inline(never)]
    fn new(variable: &Ranked) -> Self {
        let first_codes = if variable.grouped { common_levels(variable) } else { cut_points(variable) };
        let mut bin_of = vec![0u8; variable.ends.len()];
        for (bin, &code) in first_codes.iter().enumerate() {
            bin_of[usize::from(code)] = bin as u8;
        }
        if !variable.grouped {
            (1..bin_of.len()).for_each(|code| bin_of[code] = bin_of[code].max(bin_of[code - 1]));
        }
        let bins = variable.codes.iter().map(|&code| bin_of[usize::from(code)]).collect();
        Self { bins, first_codes, grouped: variable.grouped }
    }
}

fn codes_with_rows(variable: &Ranked, fewest: usize) -> impl Iterator<Item = u16> {
    (1..variable.ends.len() as u16).filter(move |&code| variable.count(code) >= fewest)
}

fn common_levels(variable: &Ranked) -> Vec<u16> {
    let mut fewest = 2;
    while codes_with_rows(variable, fewest).count() > MOST_LEVEL_BINS {
        fewest += 1;
    }
    [0].into_iter().chain(codes_with_rows(variable, fewest)).collect()
}

/// Bins narrow towards both ends, down to 0.3% of the rows, since that is where rare classes lie.
fn cut_points(variable: &Ranked) -> Vec<u16> {
    let is_few = variable.spread.levels <= NUMBER_BINS;
    let cut = |number: usize| {
        let share = number as f64 / NUMBER_BINS as f64;
        share * share * (3.0 - 2.0 * share) * variable.order.len() as f64
    };
    let (mut first_codes, mut passed) = (vec![0], 0);
    for code in codes_with_rows(variable, 1) {
        let middle = f64::from(variable.ends[usize::from(code)]) - variable.count(code) as f64 / 2.0;
        if is_few || middle >= cut(passed) {
            first_codes.push(code);
        }
        while middle >= cut(passed) {
            passed += 1;
        }
    }
    first_codes
}
