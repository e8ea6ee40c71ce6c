/// Arrow's validity bitmap: bit `offset + row` is set where the row has a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bitmap {
    pub bytes: Vec<u8>,
    pub offset: usize,
}

impl Bitmap {
    #[inline]
    pub fn get(&self, row: usize) -> bool {
        let bit = self.offset + row;
        self.bytes[bit >> 3] >> (bit & 7) & 1 == 1
    }

    /// Overwrites the slot of every row that has no value.
    pub fn blank<T: Copy>(&self, slots: &mut [T], missing: T) {
        // Missing rows are visited 64 at a time, so that a word with none costs one test.
        let (skipped, end) = (self.offset & 7, (self.offset + slots.len()).div_ceil(8));
        for (word, bytes) in self.bytes[self.offset >> 3..end].chunks(8).enumerate() {
            let mut absent = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(!byte));
            while absent != 0 {
                let row = (word * 64 + absent.trailing_zeros() as usize).wrapping_sub(skipped);
                if let Some(slot) = slots.get_mut(row) {
                    *slot = missing;
                }
                absent &= absent - 1;
            }
        }
    }
}

/// Builds a bitmap from the missing rows alone, so that a complete column costs nothing.
#[derive(Clone, Debug, Default)]
pub struct BitmapBuilder {
    bytes: Vec<u8>,
}

impl BitmapBuilder {
    #[inline]
    pub fn set_missing(&mut self, row: usize) {
        if self.bytes.len() <= row >> 3 {
            self.bytes.resize((row >> 3) + 64, u8::MAX);
        }
        self.bytes[row >> 3] &= !(1 << (row & 7));
    }

    pub fn finish(mut self, length: usize) -> Option<Bitmap> {
        if self.bytes.is_empty() {
            return None;
        }
        self.bytes.resize(length.div_ceil(8), u8::MAX);
        Some(Bitmap { bytes: self.bytes, offset: 0 })
    }
}
