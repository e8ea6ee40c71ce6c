use crate::Bitmap;

/// A buffer of numbers at its stored width.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    I8(Vec<i8>),
    I16(Vec<i16>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
    F32(Vec<f32>),
    F64(Vec<f64>),
}

/// Runs `$body` with `$slice` bound to the values at their own type. The body is compiled ten times: keep it tiny.
#[macro_export]
macro_rules! with_values {
    ($values:expr, $slice:ident => $body:expr) => {
        match $values {
            $crate::Values::I8($slice) => $body,
            $crate::Values::I16($slice) => $body,
            $crate::Values::I32($slice) => $body,
            $crate::Values::I64($slice) => $body,
            $crate::Values::U8($slice) => $body,
            $crate::Values::U16($slice) => $body,
            $crate::Values::U32($slice) => $body,
            $crate::Values::U64($slice) => $body,
            $crate::Values::F32($slice) => $body,
            $crate::Values::F64($slice) => $body,
        }
    };
}

// The casts are no-ops for one of the ten types that each body is compiled for.
#[allow(clippy::unnecessary_cast)]
impl Values {
    /// Stores integers in the narrowest signed type that holds them all.
    pub fn narrow(integers: &[i64]) -> Self {
        let magnitude = integers.iter().fold(0, |bits, &value| bits | value ^ value >> 63);
        if magnitude <= i8::MAX.into() {
            Self::I8(integers.iter().map(|&value| value as i8).collect())
        } else if magnitude <= i16::MAX.into() {
            Self::I16(integers.iter().map(|&value| value as i16).collect())
        } else if magnitude <= i32::MAX.into() {
            Self::I32(integers.iter().map(|&value| value as i32).collect())
        } else {
            Self::I64(integers.to_vec())
        }
    }

    pub fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn append_floats(&self, out: &mut Vec<f64>) {
        with_values!(self, values => out.extend(values.iter().map(|&value| value as f64)));
    }

    /// Appends each integer's 64 bits, XORed with `flip`.
    pub fn append_bits(&self, flip: u64, out: &mut Vec<u64>) {
        with_values!(self, values => out.extend(values.iter().map(|&value| value as i64 as u64 ^ flip)));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NumberChunk {
    pub values: Values,
    pub validity: Option<Bitmap>,
}

/// How a column's stored values compare, whatever the width of each chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Signed,
    Unsigned,
    Float,
}

/// Numbers, booleans, dates or datetimes, with the rules that TypeScript chose for them.
#[derive(Clone, Debug)]
pub struct NumberColumn {
    pub chunks: Vec<NumberChunk>,
    pub domain: Domain,
    /// A stored integer stands for `stored / 10^scale`.
    pub scale: i32,
    /// Placeholders, which load as missing.
    pub masked: Vec<f64>,
}

const SIGN: u64 = 1 << 63;

/// The key that missing rows hold. The largest integer has it too, so only `NumberColumn::keys`' flags tell them apart.
pub const MISSING_KEY: u64 = u64::MAX;

/// An integer that orders as the float does. Both zeros share one key.
#[inline]
pub fn float_key(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | SIGN)
}

#[inline]
pub fn key_float(key: u64) -> f64 {
    f64::from_bits(key ^ ((!key as i64 >> 63) as u64 | SIGN))
}

impl NumberColumn {
    /// A float column in one chunk, with NaN for missing.
    pub fn from_floats(values: Vec<f64>) -> Self {
        let chunks = vec![NumberChunk { values: Values::F64(values), validity: None }];
        Self { chunks, domain: Domain::Float, scale: 0, masked: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.values.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every row as a float, with NaN where it is missing or masked and no negative zero.
    pub fn floats(&self) -> Vec<f64> {
        let mut floats = Vec::with_capacity(self.len());
        let mut keys = Vec::new();
        for chunk in &self.chunks {
            let start = floats.len();
            if self.scale == 0 {
                chunk.values.append_floats(&mut floats);
                floats[start..].iter_mut().for_each(|value| *value += 0.0);
            } else {
                keys.clear();
                chunk.values.append_bits(self.key_flip(), &mut keys);
                floats.extend(keys.iter().map(|&key| self.key_value(key)));
            }
            if let Some(validity) = &chunk.validity {
                validity.blank(&mut floats[start..], f64::NAN);
            }
        }
        for &placeholder in &self.masked {
            floats.iter_mut().for_each(|value| *value = if *value == placeholder { f64::NAN } else { *value });
        }
        floats
    }

    /// Every row as an exact key that orders as its value does, and whether each row is present (`None`: all are).
    pub fn keys(&self) -> (Vec<u64>, Option<Vec<bool>>) {
        if self.domain == Domain::Float {
            let floats = self.floats();
            // A fold, since a search that may stop early is not vectorised.
            let has_missing = floats.iter().fold(false, |found, value| found | value.is_nan());
            let present = has_missing.then(|| floats.iter().map(|value| !value.is_nan()).collect());
            let to_key = |value: f64| if value.is_nan() { MISSING_KEY } else { float_key(value) };
            return (floats.into_iter().map(to_key).collect(), present);
        }
        let length = self.len();
        let mut keys = Vec::with_capacity(length);
        let mut present = None;
        for chunk in &self.chunks {
            let start = keys.len();
            chunk.values.append_bits(self.key_flip(), &mut keys);
            if let Some(validity) = &chunk.validity {
                validity.blank(&mut present.get_or_insert_with(|| vec![true; length])[start..keys.len()], false);
                validity.blank(&mut keys[start..], MISSING_KEY);
            }
        }
        if !self.masked.is_empty() {
            for (key, present) in keys.iter_mut().zip(present.get_or_insert_with(|| vec![true; length])) {
                if self.masked.contains(&self.key_value(*key)) {
                    (*key, *present) = (MISSING_KEY, false);
                }
            }
        }
        (keys, present)
    }

    /// The number that a key stands for: days for a date, microseconds for a datetime.
    #[inline]
    pub fn key_value(&self, key: u64) -> f64 {
        match self.domain {
            Domain::Float => key_float(key),
            Domain::Unsigned => key as f64,
            Domain::Signed if self.scale == 0 => (key ^ SIGN) as i64 as f64,
            Domain::Signed => descale((key ^ SIGN) as i64, self.scale),
        }
    }

    /// `key_value` of each key, with its choices made once so that the loop vectorises.
    pub fn key_values(&self, keys: &[u64]) -> Vec<f64> {
        match self.domain {
            Domain::Float => keys.iter().map(|&key| key_float(key)).collect(),
            _ => keys.iter().map(|&key| self.key_value(key)).collect(),
        }
    }

    fn key_flip(&self) -> u64 {
        if self.domain == Domain::Signed { SIGN } else { 0 }
    }
}

fn descale(stored: i64, scale: i32) -> f64 {
    let power = (0..scale.abs()).fold(1.0, |power, _| power * 10.0);
    if scale < 0 {
        stored as f64 * power
    } else if stored.unsigned_abs() < 1 << 53 || scale > 18 {
        stored as f64 / power
    } else {
        // Dividing first keeps a whole number of microseconds exact when it was stored as nanoseconds.
        (stored / power as i64) as f64 + (stored % power as i64) as f64 / power
    }
}
