//! A column whose cells are only ever tested for equality.

use tabsight_column::{Codes, NumberColumn, mix, with_codes};

/// So many rows' hashes stay in the first-level cache while each column is folded in.
pub(crate) const BLOCK_ROWS: usize = 2048;

/// One of the two. Numbers stand in for codes wherever making the codes would cost a sort.
#[derive(Clone, Debug)]
pub struct Cells {
    pub codes: Option<Codes>,
    pub numbers: Option<NumberColumn>,
}

/// An integer per row, equal exactly where the cells are.
pub(crate) enum Labels {
    Codes(Codes),
    Keys { keys: Vec<u64>, missing: Option<u64> },
}

impl From<Cells> for Labels {
    fn from(cells: Cells) -> Self {
        let Some(numbers) = cells.numbers else { return Self::Codes(cells.codes.expect("codes or numbers")) };
        let (mut keys, present) = numbers.keys();
        // The usual key of a missing row is also that of the largest integer.
        let missing = present.map(|present| {
            let unused = (1..).map(mix).find(|key| !keys.contains(key)).unwrap_or_default();
            keys.iter_mut().zip(present).for_each(|(key, present)| *key = if present { *key } else { unused });
            unused
        });
        Self::Keys { keys, missing }
    }
}

impl Labels {
    pub fn len(&self) -> usize {
        match self {
            Self::Codes(codes) => codes.len(),
            Self::Keys { keys, .. } => keys.len(),
        }
    }

    #[inline]
    pub fn get(&self, row: u32) -> u64 {
        match self {
            Self::Codes(codes) => codes.get(row as usize).into(),
            Self::Keys { keys, .. } => keys[row as usize],
        }
    }

    #[inline]
    pub fn is_present(&self, row: u32) -> bool {
        match self {
            Self::Codes(codes) => codes.get(row as usize) != 0,
            Self::Keys { keys, missing } => Some(keys[row as usize]) != *missing,
        }
    }

    pub fn has_missing(&self) -> bool {
        match self {
            Self::Codes(codes) => with_codes!(codes, codes => codes.iter().fold(false, |any, &code| any | (code == 0))),
            Self::Keys { missing, .. } => missing.is_some(),
        }
    }

    /// Folds the labels of the rows from `start` into their hashes.
    #[inline(never)]
    pub fn hash_into(&self, start: usize, hashes: &mut [u64]) {
        fn fold<T: Copy + Into<u64>>(labels: &[T], hashes: &mut [u64]) {
            for (hash, &label) in hashes.iter_mut().zip(labels) {
                let product = (*hash ^ label.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                *hash = product ^ product >> 32;
            }
        }
        match self {
            Self::Codes(codes) => with_codes!(codes, codes => fold(&codes[start..], hashes)),
            Self::Keys { keys, .. } => fold(&keys[start..], hashes),
        }
    }
}
