/// A way to read a column's cells. The first that fits them all is used. `ts/read/text/readings.ts` mirrors this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// Every cell is missing.
    Empty,
    Integer,
    Point,
    Comma,
    Unsigned,
    /// Decimals that a float would round.
    ExactPoint,
    ExactComma,
    Boolean,
    YearFirst,
    MonthName,
    DayFirst,
    MonthFirst,
    ShortYearFirst,
    Text,
}

impl Reading {
    const ALL: [Self; 14] = [
        Self::Empty,
        Self::Integer,
        Self::Point,
        Self::Comma,
        Self::Unsigned,
        Self::ExactPoint,
        Self::ExactComma,
        Self::Boolean,
        Self::YearFirst,
        Self::MonthName,
        Self::DayFirst,
        Self::MonthFirst,
        Self::ShortYearFirst,
        Self::Text,
    ];
    pub const ANY: u32 = (1 << Self::ALL.len()) - 1;

    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) fn first_of(readings: u32) -> Option<Self> {
        Self::ALL.get(readings.trailing_zeros() as usize).copied()
    }
}

/// What some cell showed, as bits.
pub mod traits {
    /// A number not written as an integer.
    pub const FRACTIONAL: u32 = 1;
    /// An integer that a float may round.
    pub const HUGE: u32 = 2;
    /// The rival reading (the other decimal mark, or the other order of day and month) gives another value.
    pub const AMBIGUOUS: u32 = 4;
    /// The rival reading gives no value.
    pub const PROVEN: u32 = 8;
    pub const ZONED: u32 = 16;
    pub const UNZONED: u32 = 32;
    /// A cell that is not empty was taken as missing.
    pub const BLANKED: u32 = 64;
    /// A number has an `AccountSign` of either kind.
    pub const DOUBTFUL_SIGN: u32 = 128;
    pub const CERTAIN_SIGN: u32 = 256;
    /// A number such as 12E3, which may be a code.
    pub const CODE_WITH_E: u32 = 512;
    /// A date that cannot start with its year.
    pub const YEAR_LAST: u32 = 1024;
}

/// How to read one column.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The bits of the readings to try. With none, the column is passed over.
    pub readings: u32,
    /// The least scale of the first reading: decimal places, or 0 for days, 1 for microseconds and 2 for nanoseconds.
    pub scale: u32,
    /// The user's spellings of "missing".
    pub missing: Vec<String>,
    pub takes_usual_missing: bool,
    /// The user named the type, so leading zeros may be dropped and long numbers rounded.
    pub is_declared: bool,
    /// Fractions and times of day do not fit.
    pub is_whole: bool,
    /// Every date reading also takes the forms that are never ambiguous.
    pub mixes_dates: bool,
    /// (5) and 5- fit as negative numbers. Their trait then lets the whole column decide.
    pub takes_doubtful_signs: bool,
}

/// How to read a block's columns.
#[derive(Clone, Debug, Default)]
pub struct Plans {
    /// The distinct plans. The first serves any column past the end of `choices`.
    pub plans: Vec<Plan>,
    pub choices: Vec<u32>,
    /// At most 32 spellings.
    pub usual_missing: Vec<String>,
}

impl Plans {
    pub fn of(&self, column: usize) -> &Plan {
        &self.plans[self.choices.get(column).map_or(0, |&choice| choice as usize)]
    }
}
