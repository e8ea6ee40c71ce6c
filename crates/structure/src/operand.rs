use tabsight_column::{Domain, NumberColumn};

/// A column in the unit that a rule uses, such as days for a datetime.
#[derive(Clone, Debug)]
pub struct Operand {
    pub numbers: NumberColumn,
    pub divisor: f64,
    /// Rounds down after dividing.
    pub whole: bool,
}

impl Operand {
    /// NaN where a row is missing.
    pub(crate) fn floats(&self) -> Vec<f64> {
        let mut floats = self.numbers.floats();
        if self.divisor != 1.0 {
            floats.iter_mut().for_each(|value| *value /= self.divisor);
        }
        if self.whole {
            floats.iter_mut().for_each(|value| *value = value.floor());
        }
        floats
    }

    /// Whether it holds integers of so many digits that two which differ may have the same float.
    pub(crate) fn outgrows(&self, floats: &[f64]) -> bool {
        if self.numbers.domain == Domain::Float || self.divisor != 1.0 || self.whole {
            return false;
        }
        let bound = (0..self.numbers.scale).fold((1u64 << 52) as f64, |bound, _| bound / 10.0);
        floats.iter().fold(false, |found, value| found | (value.abs() >= bound))
    }
}
