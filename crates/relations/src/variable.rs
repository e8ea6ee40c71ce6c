use std::borrow::Cow;
use std::cell::OnceCell;

use tabsight_column::mix;

use crate::rows::{all_rows, rows_where};

/// A column in the sample's rows.
#[derive(Clone, Debug)]
pub struct Variable {
    /// 0 where missing.
    pub codes: Vec<u16>,
    /// Empty where the codes stand in for them. A row whose value is not finite is missing.
    pub values: Vec<f64>,
    /// Its codes have an order, so it can be correlated.
    pub ordered: bool,
    /// Its codes name groups. A flag or a rating is both ordered and grouped.
    pub grouped: bool,
}

/// A variable with its rows in order.
#[derive(Clone)]
pub(crate) struct Ranked {
    pub codes: Vec<u16>,
    /// 0 where missing, and at most 1 in size, so that no square overflows. Empty where the codes stand in for them.
    values: Vec<f64>,
    pub ordered: bool,
    pub grouped: bool,
    /// The present rows by ascending code. Ties are shuffled, or a sorted table would look like a dependence.
    pub order: Vec<u16>,
    /// For each code, how many present rows have it or a lower one.
    pub ends: Vec<u16>,
    /// That count for each row's own code, so 0 where missing.
    pub ranks: Vec<u16>,
    pub spread: Spread,
    centred: OnceCell<Centred>,
}

/// How the present rows are spread over the distinct values.
#[derive(Clone)]
pub(crate) struct Spread {
    pub levels: usize,
    /// The rows of the commonest value.
    pub commonest: usize,
    /// How many rows share the average row's value, itself included.
    pub ties: usize,
    /// The sum of the jumps in rank that a random order of the rows gives on average.
    pub jumps_by_chance: f64,
}

impl Spread {
    fn of(ends: &[u16]) -> Self {
        let rows = u64::from(ends[ends.len() - 1]).max(1);
        let (mut levels, mut commonest, mut squares, mut jumps) = (0, 0, 0, 0);
        for span in ends.windows(2) {
            let (below, count) = (u64::from(span[0]), u64::from(span[1] - span[0]));
            levels += usize::from(count > 0);
            commonest = commonest.max(count as usize);
            squares += count * count;
            jumps += count * below * (rows - below);
        }
        Self { levels, commonest, ties: (squares / rows) as usize, jumps_by_chance: 2.0 * jumps as f64 / rows as f64 }
    }
}

/// Values and mid-ranks less their means, and 0 where missing.
#[derive(Clone)]
pub(crate) struct Centred {
    pub values: Vec<f64>,
    pub ranks: Vec<f64>,
}

pub(crate) fn rank_all(variables: Vec<Variable>) -> Vec<Ranked> {
    let rows = variables.first().map_or(0, |variable| variable.codes.len());
    let mut shuffled = all_rows(rows);
    for last in 1..rows {
        shuffled.swap(last, (mix((rows << 16 | last) as u64) % (last as u64 + 1)) as usize);
    }
    variables.into_iter().map(|variable| Ranked::new(variable, &shuffled)).collect()
}

impl Ranked {
    #[inline(never)]
    fn new(Variable { mut codes, mut values, ordered, grouped }: Variable, rows: &[u16]) -> Self {
        let mut largest = f64::MIN_POSITIVE;
        for (code, value) in codes.iter_mut().zip(&mut values) {
            if *code == 0 || !value.is_finite() {
                (*code, *value) = (0, 0.0);
            } else if value.abs() > largest {
                largest = value.abs();
            }
        }
        let scale = 1.0 / largest;
        values.iter_mut().for_each(|value| *value *= scale);

        let mut ends = vec![0u16; codes.iter().max().map_or(0, |&code| usize::from(code)) + 1];
        codes.iter().for_each(|&code| ends[usize::from(code)] += 1);
        ends[0] = 0;
        let mut present = 0;
        for end in &mut ends {
            (*end, present) = (present, present + *end);
        }
        let mut order = vec![0; present.into()];
        for &row in rows {
            let code = usize::from(codes[usize::from(row)]);
            if code != 0 {
                order[usize::from(ends[code])] = row;
                ends[code] += 1;
            }
        }
        let spread = Spread::of(&ends);
        let ranks = codes.iter().map(|&code| ends[usize::from(code)]).collect();
        Self { codes, values, ordered, grouped, order, ends, ranks, spread, centred: OnceCell::new() }
    }

    /// This variable in the rows where `other` is present too, ranked afresh.
    #[inline(never)]
    pub fn beside(&self, other: &Self) -> Cow<'_, Self> {
        if other.is_complete() {
            return Cow::Borrowed(self);
        }
        let codes = self.codes.iter().zip(&other.codes).map(|(&own, &other)| if other == 0 { 0 } else { own });
        let Self { ordered, grouped, .. } = *self;
        let variable = Variable { codes: codes.collect(), values: self.values.clone(), ordered, grouped };
        Cow::Owned(Self::new(variable, &self.order))
    }

    pub fn is_complete(&self) -> bool {
        self.order.len() == self.codes.len()
    }

    #[inline(never)]
    pub fn present_among(&self, rows: &[u16]) -> Vec<u16> {
        rows_where(rows, |row| self.codes[row] != 0)
    }

    #[inline]
    pub fn code(&self, row: u16) -> u16 {
        self.codes[usize::from(row)]
    }

    /// The rows of each distinct value, in ascending order.
    pub fn groups(&self) -> impl Iterator<Item = &[u16]> {
        let spans = self.ends.windows(2).filter(|ends| ends[0] < ends[1]);
        spans.map(|ends| &self.order[ends[0].into()..ends[1].into()])
    }

    #[inline]
    pub fn count(&self, code: u16) -> usize {
        (self.ends[usize::from(code)] - self.ends[usize::from(code) - 1]).into()
    }

    /// Each row's value, scaled to at most 1 in size. 0 where missing.
    #[inline(never)]
    pub fn values(&self) -> Vec<f64> {
        if !self.values.is_empty() {
            return self.values.clone();
        }
        let scale = 1.0 / (self.ends.len() - 1).max(1) as f64;
        self.codes.iter().map(|&code| f64::from(code) * scale).collect()
    }

    /// Each row's rank as a share between 0 and 1, with ties at their middle. 0 where missing.
    #[inline(never)]
    pub fn quantiles(&self) -> Vec<f64> {
        let step = 0.5 / self.order.len().max(1) as f64;
        let start = |code: u16| self.ends[usize::from(code.saturating_sub(1))];
        self.codes
            .iter()
            .zip(&self.ranks)
            .map(|(&code, &end)| f64::from(u32::from(start(code)) + u32::from(end)) * step)
            .collect()
    }

    /// Made once, for a variable that is scored against many others.
    #[inline(never)]
    pub fn centred(&self) -> &Centred {
        self.centred.get_or_init(|| self.centre())
    }

    #[inline(never)]
    pub fn centre(&self) -> Centred {
        Centred { values: self.less_mean(self.values()), ranks: self.less_mean(self.quantiles()) }
    }

    #[inline(never)]
    fn less_mean(&self, mut numbers: Vec<f64>) -> Vec<f64> {
        // Starting from one of the numbers keeps the digits of a large offset, and a constant at exactly 0.
        let mut shift = self.order.first().map_or(0.0, |&row| numbers[usize::from(row)]);
        for _ in 0..2 {
            let mut sum = 0.0;
            for (number, &code) in numbers.iter_mut().zip(&self.codes) {
                *number -= shift * f64::from(code.min(1));
                sum += *number;
            }
            shift = sum / self.order.len().max(1) as f64;
        }
        numbers
    }
}
