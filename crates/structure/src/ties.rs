//! Rows that agree on some columns. Hashes only rule rows out and propose groups: every cell of a tie is compared.

use tabsight_column::{FastMap, mix};

use crate::cells::{BLOCK_ROWS, Cells, Labels};

/// The rows that equal at least one other, ascending, each with the first row that it equals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ties {
    pub rows: Vec<u32>,
    pub firsts: Vec<u32>,
    /// The rows that are not the first of their group.
    pub repeats: usize,
}

pub struct TieRequest {
    pub columns: Vec<Cells>,
    /// Ties on other columns, which these refine.
    pub within: Option<Ties>,
    /// Leaves out the rows with a missing cell. Otherwise missing equals missing.
    pub complete: bool,
}

pub fn tie_rows(TieRequest { columns, within, complete }: TieRequest) -> Ties {
    let columns: Vec<Labels> = columns.into_iter().map(Labels::from).collect();
    let Ties { mut rows, mut firsts, .. } = within.unwrap_or_else(|| equal_hashes(&columns));
    for column in &columns {
        split(&rows, &mut firsts, column);
    }
    let mut has_repeat = vec![false; rows.last().map_or(0, |&last| last as usize + 1)];
    let mut repeats = 0;
    for (&row, &first) in rows.iter().zip(&firsts) {
        if row != first && (!complete || columns.iter().all(|column| column.is_present(row))) {
            has_repeat[first as usize] = true;
            repeats += 1;
        }
    }
    let mut kept = firsts.iter().map(|&first| has_repeat[first as usize]);
    rows.retain(|_| kept.next() == Some(true));
    firsts.retain(|&first| has_repeat[first as usize]);
    Ties { rows, firsts, repeats }
}

/// Gives the rows that differ from their group's first row in this column groups of their own.
#[inline(never)]
pub(crate) fn split(rows: &[u32], firsts: &mut [u32], column: &Labels) {
    let mut new_firsts = FastMap::<(u32, u64), u32>::default();
    for (&row, first) in rows.iter().zip(firsts) {
        let label = column.get(row);
        if label != column.get(*first) {
            *first = *new_firsts.entry((*first, label)).or_insert(row);
        }
    }
}

/// One hash per row. Its 32 bits leave few false ties, and `split` undoes those.
pub(crate) fn row_hashes(columns: &[Labels]) -> Vec<u32> {
    let row_count = columns.first().map_or(0, Labels::len);
    let mut hashes = Vec::with_capacity(row_count);
    for start in (0..row_count).step_by(BLOCK_ROWS) {
        let block = &mut [1; BLOCK_ROWS][..BLOCK_ROWS.min(row_count - start)];
        columns.iter().for_each(|column| column.hash_into(start, block));
        hashes.extend(block.iter().map(|&hash| mix(hash) as u32));
    }
    hashes
}

/// The first row with each row's hash.
pub(crate) fn first_with_hash(rows: &[u32], hashes: &[u32], expected_groups: usize) -> Vec<u32> {
    let mut firsts = FastMap::with_capacity_and_hasher(expected_groups, Default::default());
    rows.iter().map(|&row| *firsts.entry(hashes[row as usize]).or_insert(row)).collect()
}

/// With this many slots a row, about one unique row in ten shares its slot and goes on to the hash table.
const SLOTS_PER_ROW: usize = 8;

/// A table of two bits a slot, "seen" and "seen again", rules out most rows far more cheaply than a hash table could.
fn equal_hashes(columns: &[Labels]) -> Ties {
    let hashes = row_hashes(columns);
    let mut slots = vec![0u8; hashes.len() * (SLOTS_PER_ROW / 4)];
    let length = slots.len() as u64;
    let place = |hash: u32| (((u64::from(hash) * length) >> 32) as usize, (hash & 3) * 2);
    let mut shared_slots = 0;
    for &hash in &hashes {
        let (byte, shift) = place(hash);
        let state = slots[byte] >> shift & 3;
        shared_slots += usize::from(state == 1);
        slots[byte] |= (state << 1 & 2 | 1) << shift;
    }
    let mut rows = vec![0; hashes.len()];
    let mut count = 0;
    for (row, &hash) in hashes.iter().enumerate() {
        let (byte, shift) = place(hash);
        rows[count] = row as u32;
        count += usize::from(slots[byte] >> shift >> 1 & 1);
    }
    rows.truncate(count);
    let firsts = first_with_hash(&rows, &hashes, 2 * shared_slots);
    Ties { rows, firsts, repeats: 0 }
}
