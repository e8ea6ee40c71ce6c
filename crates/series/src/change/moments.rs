//! Rows aggregated to periods.

#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The sum of squared distances from the mean.
    pub scatter: f64,
}

impl Moments {
    /// From the sums of the distances from `origin` and of their squares, and any scatter that those leave out.
    #[inline]
    fn about(origin: f64, count: f64, sum: f64, squares: f64, within: f64) -> Self {
        let offset = sum / count.max(1.0);
        Self { count, mean: origin + offset, scatter: within + (squares - sum * offset).max(0.0) }
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        if other.count > 0.0 {
            let (distance, count) = (other.mean - self.mean, self.count + other.count);
            let share = other.count / count;
            self.scatter += other.scatter + distance * self.count * share * distance;
            self.mean += distance * share;
            self.count = count;
        }
    }

    #[inline]
    pub fn add(&mut self, value: f64, weight: f64) {
        self.merge(Self { count: weight, mean: value, scatter: 0.0 });
    }
}

/// The finite values of each group. Groups count from 1, and group 0 is left out.
#[inline(never)]
pub fn of_rows(values: &[f64], groups: &[u32], count: usize) -> Vec<Moments> {
    // Measured from each group's first value, so that a large level costs no precision.
    let mut sums = vec![[0.0; 4]; count + 1];
    for (&value, &group) in values.iter().zip(groups) {
        if value.is_finite() {
            let [rows, origin, sum, squares] = &mut sums[group as usize];
            if *rows == 0.0 {
                *origin = value;
            }
            let distance = value - *origin;
            *rows += 1.0;
            *sum += distance;
            *squares += distance * distance;
        }
    }
    sums[1..].iter().map(|&[count, origin, sum, squares]| Moments::about(origin, count, sum, squares, 0.0)).collect()
}

/// Among periods of this many rows, a few empty ones are gaps and no part of the pattern.
const CROWDED: f64 = 8.0;
const MOST_GAP_SHARE: f64 = 0.1;

/// The number of rows as a signal. It skips gaps, and the end periods, which may be cut short.
#[inline(never)]
pub fn of_row_counts(periods: &[u32], coarse: &[u32]) -> Vec<Moments> {
    let mut fine = vec![Moments { count: 1.0, ..Moments::default() }; coarse[coarse.len() - 1] as usize];
    for &period in periods.iter().filter(|&&period| period > 0) {
        fine[period as usize - 1].mean += 1.0;
    }
    let totals = roll_up(&fine, coarse);
    let empty = totals.iter().filter(|period| period.mean == 0.0).count() as f64;
    let has_gaps =
        periods.len() as f64 >= CROWDED * totals.len() as f64 && empty <= MOST_GAP_SHARE * totals.len() as f64;
    for (period, total) in totals.iter().enumerate() {
        if period == 0 || period + 1 == totals.len() || has_gaps && total.mean == 0.0 {
            fine[coarse[period] as usize..coarse[period + 1] as usize].fill(Moments::default());
        }
    }
    fine
}

/// Moves every entity's values to the mean of all.
pub fn centre_entities(values: &mut [f64], entities: &[u32], codes: usize) {
    let each = of_rows(values, entities, codes);
    let level = merged(&each).mean;
    for (value, &entity) in values.iter_mut().zip(entities) {
        *value += if entity == 0 { f64::NAN } else { level - each[entity as usize - 1].mean };
    }
}

#[inline]
pub fn merged(periods: &[Moments]) -> Moments {
    if let [only] = periods { *only } else { merged_several(periods) }
}

#[inline(never)]
fn merged_several(periods: &[Moments]) -> Moments {
    let Some(origin) = periods.iter().find(|period| period.count > 0.0).map(|period| period.mean) else {
        return Moments::default();
    };
    let (mut count, mut sum, mut squares, mut within) = (0.0, 0.0, 0.0, 0.0);
    for period in periods {
        let weighted = period.count * (period.mean - origin);
        count += period.count;
        sum += weighted;
        squares += weighted * (period.mean - origin);
        within += period.scatter;
    }
    Moments::about(origin, count, sum, squares, within)
}

#[inline(never)]
pub fn of_values(values: &[f64]) -> Moments {
    let mut moments = Moments::default();
    values.iter().for_each(|&value| moments.add(value, 1.0));
    moments
}

/// `starts` has the first period of each longer one, then the number of periods.
#[inline(never)]
pub fn roll_up(periods: &[Moments], starts: &[u32]) -> Vec<Moments> {
    starts.windows(2).map(|bounds| merged(&periods[bounds[0] as usize..bounds[1] as usize])).collect()
}

/// The periods that have rows, as parallel lists.
#[derive(Clone, Default)]
pub struct Points {
    pub periods: Vec<usize>,
    pub means: Vec<f64>,
    pub weights: Vec<f64>,
    pub scatters: Vec<f64>,
}

impl Points {
    #[inline(never)]
    pub fn of(all: &[Moments]) -> Self {
        let mut periods = Vec::with_capacity(all.len());
        periods.extend((0..all.len()).filter(|&period| all[period].count > 0.0));
        Self {
            means: periods.iter().map(|&period| all[period].mean).collect(),
            weights: periods.iter().map(|&period| all[period].count).collect(),
            scatters: periods.iter().map(|&period| all[period].scatter).collect(),
            periods,
        }
    }

    pub fn len(&self) -> usize {
        self.periods.len()
    }

    pub fn slice(&self, start: usize, end: usize) -> Self {
        let [means, weights, scatters] =
            [&self.means, &self.weights, &self.scatters].map(|list| list[start..end].to_vec());
        Self { periods: self.periods[start..end].to_vec(), means, weights, scatters }
    }

    #[inline(never)]
    pub fn mean_of(&self, start: usize, end: usize) -> f64 {
        let (weights, means) = (&self.weights[start..end], &self.means[start..end]);
        let offsets: f64 = weights.iter().zip(means).map(|(weight, mean)| weight * (mean - means[0])).sum();
        means[0] + offsets / weights.iter().sum::<f64>()
    }

    /// The scatter of rows within their periods, which no shape over time can explain.
    #[inline(never)]
    pub fn scatter_within(&self) -> f64 {
        self.scatters.iter().sum()
    }
}
