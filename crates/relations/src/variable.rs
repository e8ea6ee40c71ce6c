use std::borrow::Cow;

use tabsight_column::mix;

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

/// Whether a row is in fold `fold` of `folds`. The split is random, but the same on every run.
pub fn is_held_out(row: usize, fold: usize, folds: usize) -> bool {
    (mix(row as u64 + 1) % folds as u64) as usize == fold
}

/// A variable with its rows in order.
#[derive(Clone)]
pub(crate) struct Ranked {
    pub codes: Vec<u16>,
    /// 0 where missing, and at most 1 in size, so that no square overflows.
    pub values: Vec<f64>,
    pub ordered: bool,
    pub grouped: bool,
    /// The present rows by ascending code. Ties are shuffled, or a sorted table would look like a dependence.
    pub order: Vec<u16>,
    /// For each code, how many present rows have it or a lower one.
    pub ends: Vec<u16>,
}

pub(crate) fn rank_all(variables: Vec<Variable>) -> Vec<Ranked> {
    let rows = variables.first().map_or(0, |variable| variable.codes.len());
    let mut shuffled: Vec<u16> = (0..rows).map(|row| row as u16).collect();
    for last in 1..rows {
        shuffled.swap(last, (mix((rows << 16 | last) as u64) % (last as u64 + 1)) as usize);
    }
    variables.into_iter().map(|variable| Ranked::new(variable, &shuffled)).collect()
}

impl Ranked {
    fn new(Variable { mut codes, mut values, ordered, grouped }: Variable, rows: &[u16]) -> Self {
        if values.is_empty() {
            values = codes.iter().map(|&code| code.into()).collect();
        }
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
        Self { codes, values, ordered, grouped, order, ends }
    }

    /// This variable in the rows where `other` is present too, ranked afresh.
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

    /// Each row's rank as a share between 0 and 1, with ties at their middle. 0 where missing.
    pub fn quantiles(&self) -> Vec<f64> {
        let step = 0.5 / self.order.len() as f64;
        let middle = |code: usize| (f64::from(self.ends[code - 1]) + f64::from(self.ends[code])) * step;
        self.codes.iter().map(|&code| if code == 0 { 0.0 } else { middle(code.into()) }).collect()
    }

    /// The mean of a number per row that is 0 where this variable is missing.
    pub fn mean_of(&self, numbers: &[f64]) -> f64 {
        numbers.iter().sum::<f64>() / self.order.len().max(1) as f64
    }

    /// Those numbers less their mean, and still 0 where this variable is missing.
    pub fn centre(&self, numbers: &[f64]) -> Vec<f64> {
        // Starting from one of the numbers keeps the digits of a large offset, and a constant at exactly 0.
        let origin = self.order.first().map_or(0.0, |&row| numbers[usize::from(row)]);
        let present = |code: u16, number: f64| if code == 0 { 0.0 } else { number };
        let mut centred: Vec<f64> =
            numbers.iter().zip(&self.codes).map(|(x, &code)| present(code, x - origin)).collect();
        let mean = self.mean_of(&centred);
        centred.iter_mut().zip(&self.codes).for_each(|(number, &code)| *number = present(code, *number - mean));
        centred
    }
}
