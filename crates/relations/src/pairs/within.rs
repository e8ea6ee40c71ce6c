//! A correlation overall and within groups, on the rows where all three columns are present.

use super::moments::correlation;
use crate::variable::{Variable, rank_all};

pub struct WithinRequest {
    pub variables: Vec<Variable>,
    /// Positions in `variables`, three for each question: two columns of numbers, then the one that groups them.
    pub triples: Vec<u32>,
    /// Correlates ranks, not values.
    pub by_rank: bool,
}

#[derive(Default)]
pub struct Within {
    pub overall: f64,
    /// The correlation that is left once each group's means are taken away.
    pub pooled: f64,
    /// These three list the groups that have rows.
    pub codes: Vec<u16>,
    pub rows: Vec<u32>,
    pub correlations: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    rows: f64,
    x: f64,
    y: f64,
    xy: f64,
    xx: f64,
    yy: f64,
}

/// Rounding leaves a constant with a spread this small, beside its sum of squares.
const NO_SPREAD: f64 = 1e-11;

impl Sums {
    #[inline]
    fn add(&mut self, Self { rows, x, y, xy, xx, yy }: Self) {
        let own = *self;
        *self = Self {
            rows: own.rows + rows,
            x: own.x + x,
            y: own.y + y,
            xy: own.xy + xy,
            xx: own.xx + xx,
            yy: own.yy + yy,
        };
    }

    fn centred(self) -> Self {
        let Self { rows, x, y, xy, xx, yy } = self;
        let spread =
            |squares: f64, sum: f64| Some(squares - sum * sum / rows).filter(|&left| left > squares * NO_SPREAD);
        let (xx, yy) = (spread(xx, x).unwrap_or(0.0), spread(yy, y).unwrap_or(0.0));
        Self { rows, x: 0.0, y: 0.0, xy: xy - x * y / rows, xx, yy }
    }

    fn correlation(self) -> f64 {
        let Self { xy, xx, yy, .. } = self.centred();
        correlation(xy, xx, yy)
    }
}

pub fn correlate_within(WithinRequest { variables, triples, by_rank }: WithinRequest) -> Vec<Within> {
    let ranked = rank_all(variables);
    let numbers = |at: usize| if by_rank { &ranked[at].centred().ranks } else { &ranked[at].centred().values };
    let answer = |triple: &[u32]| {
        let [x, y, groups] = [0, 1, 2].map(|at| triple[at] as usize);
        let (xs, ys) = (numbers(x), numbers(y));
        let (mut within, mut overall, mut pooled) = (Within::default(), Sums::default(), Sums::default());
        for rows in ranked[groups].groups() {
            let mut sums = Sums::default();
            for &row in rows.iter().filter(|&&row| ranked[x].code(row) != 0 && ranked[y].code(row) != 0) {
                let (x, y) = (xs[usize::from(row)], ys[usize::from(row)]);
                sums.add(Sums { rows: 1.0, x, y, xy: x * y, xx: x * x, yy: y * y });
            }
            if sums.rows > 0.0 {
                overall.add(sums);
                pooled.add(sums.centred());
                within.codes.push(ranked[groups].code(rows[0]));
                within.rows.push(sums.rows as u32);
                within.correlations.push(sums.correlation());
            }
        }
        Within { overall: overall.correlation(), pooled: pooled.correlation(), ..within }
    };
    triples.chunks_exact(3).map(answer).collect()
}
