//! Gathers rows of any type into one array of the same type.

use tabsight_column::{Bitmap, BitmapBuilder, Failure};

use crate::array::{Array, Kind, MOST_INLINE_BYTES, VIEW_BYTES};
use crate::text::assert_fits;

pub struct Take {
    /// A column's chunks. Where they have a dictionary, it is the same one.
    pub chunks: Vec<Array>,
    pub rows: Vec<u32>,
}

/// The buffers of the new array. One with no rows has no children.
#[derive(Default)]
pub struct Taken {
    pub length: usize,
    pub validity: Option<Bitmap>,
    pub values: Vec<u8>,
    pub offsets: Vec<u8>,
    pub view_buffer: Vec<u8>,
    pub children: Vec<Taken>,
}

/// A row of an array.
type Pick<'a> = (&'a Array, usize);

pub fn take(Take { chunks, rows }: &Take) -> Result<Taken, Failure> {
    let mut starts = vec![0];
    chunks.iter().for_each(|chunk| starts.push(starts[starts.len() - 1] + chunk.length));
    let pick = |&row: &u32| {
        let chunk = starts.partition_point(|&start| start <= row as usize) - 1;
        (&chunks[chunk], row as usize - starts[chunk])
    };
    gather(&rows.iter().map(pick).collect::<Vec<_>>())
}

fn gather(picks: &[Pick]) -> Result<Taken, Failure> {
    let Some(&(first, _)) = picks.first() else { return Ok(Taken::default()) };
    let mut taken = Taken { length: picks.len(), ..Taken::default() };
    let mut validity = BitmapBuilder::default();
    let child_count = if first.kind == Kind::Dictionary { 0 } else { first.children.len() };
    let mut child_picks: Vec<Vec<Pick>> = vec![Vec::new(); child_count];
    if first.offsets.is_some() && first.kind != Kind::Union {
        taken.push_offset(0, first.width)?;
    }
    for (place, &pick) in picks.iter().enumerate() {
        let is_present = pick.0.is_present(pick.1)?;
        if !is_present {
            validity.set_missing(place);
        }
        taken.push(pick, place, is_present, &mut child_picks)?;
    }
    taken.validity = validity.finish(picks.len());
    taken.children = child_picks.iter().map(|picks| gather(picks)).collect::<Result<_, _>>()?;
    Ok(taken)
}

impl Taken {
    /// Appends one row's own buffers, and notes which rows of its children it needs.
    fn push<'a>(
        &mut self,
        (array, row): Pick<'a>,
        place: usize,
        is_present: bool,
        child_picks: &mut [Vec<Pick<'a>>],
    ) -> Result<(), Failure> {
        match (array.kind, array.offsets.is_some()) {
            (Kind::Null, _) => {}
            (Kind::Bool, _) => {
                self.values.resize(place / 8 + 1, 0);
                self.values[place / 8] |= u8::from(array.boolean(row)?) << (place % 8);
            }
            (Kind::List | Kind::Map, has_offsets) => {
                child_picks[0].extend(array.span(row)?.map(|item| (&array.children[0], item)));
                if has_offsets {
                    self.push_offset(child_picks[0].len(), array.width)?;
                }
            }
            (Kind::Union, true) => {
                let (child, item) = array.member(row)?;
                self.values.extend_from_slice(array.fixed(row)?);
                self.push_offset(child_picks[child].len(), size_of::<i32>())?;
                child_picks[child].push((&array.children[child], item));
            }
            // A struct's own values have no width, and a sparse union's are its type ids.
            (Kind::Struct | Kind::Union, _) => {
                self.values.extend_from_slice(array.fixed(row)?);
                child_picks.iter_mut().zip(&array.children).for_each(|(picks, child)| picks.push((child, row)));
            }
            (_, true) => {
                self.values.extend_from_slice(array.bytes(row)?);
                self.push_offset(self.values.len(), array.width)?;
            }
            _ if array.view_buffers.is_some() => self.push_view(if is_present { array.bytes(row)? } else { &[] })?,
            _ => self.values.extend_from_slice(array.fixed(row)?),
        }
        Ok(())
    }

    fn push_offset(&mut self, offset: usize, width: usize) -> Result<(), Failure> {
        self.offsets.extend_from_slice(&(offset as u64).to_le_bytes()[..width]);
        assert_fits(offset)
    }

    fn push_view(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let mut view = [0; VIEW_BYTES];
        view[..4].copy_from_slice(&(bytes.len() as u32).to_le_bytes());
        if bytes.len() <= MOST_INLINE_BYTES {
            view[4..][..bytes.len()].copy_from_slice(bytes);
        } else {
            view[4..8].copy_from_slice(&bytes[..4]);
            view[12..].copy_from_slice(&(self.view_buffer.len() as u32).to_le_bytes());
            self.view_buffer.extend_from_slice(bytes);
        }
        self.values.extend_from_slice(&view);
        assert_fits(self.view_buffer.len())
    }
}
