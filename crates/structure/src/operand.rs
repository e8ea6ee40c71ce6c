use tabsight_column::NumberColumn;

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
    pub(crate) fn into_floats(self) -> Vec<f64> {
        let mut floats = self.numbers.floats();
        if self.divisor != 1.0 {
            floats.iter_mut().for_each(|value| *value /= self.divisor);
        }
        if self.whole {
            floats.iter_mut().for_each(|value| *value = value.floor());
        }
        floats
    }
}
