//! Drops the fields that some writers add to a column's metadata under numbers that the format has since taken.
//!
//! Thrift's own readers skip a field of an unexpected type, but the `parquet` crate fails on it.

/// Field numbers from the file's metadata down to a column's: row groups, then columns, then metadata.
const PATH_TO_COLUMN: [u64; 3] = [4, 1, 3];
/// Later fields are about Bloom filters and statistics, which go unused.
const LAST_NEEDED_FIELD: u64 = 13;
const MOST_DEPTH: usize = 16;
const STOP: u8 = 0;

/// The footer without those fields, or `None` if it is not Thrift's compact protocol.
pub fn without_late_fields(footer: &[u8]) -> Option<Vec<u8>> {
    let mut walk = Walk { rest: footer, kept: Vec::new(), path: Vec::new() };
    walk.fields()?;
    walk.take(walk.rest.len() as u64)?;
    Some(walk.kept)
}

struct Walk<'a> {
    rest: &'a [u8],
    kept: Vec<u8>,
    path: Vec<u64>,
}

impl<'a> Walk<'a> {
    fn take(&mut self, count: u64) -> Option<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(count.try_into().ok()?)?;
        self.kept.extend_from_slice(taken);
        self.rest = rest;
        Some(taken)
    }

    fn varint(&mut self) -> Option<u64> {
        let length = self.rest.iter().take(10).position(|&byte| byte < 0x80)? + 1;
        Some(self.take(length as u64)?.iter().rev().fold(0, |value, &byte| value << 7 | u64::from(byte & 0x7f)))
    }

    fn fields(&mut self) -> Option<()> {
        let (mut number, mut cut) = (0_u64, None);
        loop {
            let start = self.kept.len();
            let header = self.take(1)?[0];
            if header == STOP {
                self.kept.drain(cut.unwrap_or(start)..start);
                return Some(());
            }
            number = if header >> 4 == 0 { self.varint()? >> 1 } else { number.checked_add((header >> 4).into())? };
            if self.path == PATH_TO_COLUMN && number > LAST_NEEDED_FIELD {
                cut.get_or_insert(start);
            }
            // A boolean field has its value in its header.
            if header & 15 > 2 {
                self.path.push(number);
                self.value(header & 15)?;
                self.path.pop();
            }
        }
    }

    fn value(&mut self, kind: u8) -> Option<()> {
        match kind {
            1..=3 => self.take(1).map(drop),
            4..=6 => self.varint().map(drop),
            7 => self.take(8).map(drop),
            8 => self.varint().and_then(|length| self.take(length)).map(drop),
            9 => {
                let header = self.take(1)?[0];
                let count = if header >> 4 == 15 { self.varint()? } else { (header >> 4).into() };
                // Parquet has no list of lists, and refusing one bounds the recursion.
                (header & 15 != 9).then_some(())?;
                (0..count).try_for_each(|_| self.value(header & 15))
            }
            12 if self.path.len() < MOST_DEPTH => self.fields(),
            _ => None,
        }
    }
}
