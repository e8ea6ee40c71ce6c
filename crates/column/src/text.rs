use crate::{Bitmap, BitmapBuilder, Codes};

/// Byte strings in Arrow's layout. `bytes` starts at `offsets[0]`, so a slice needs no new offsets.
#[derive(Clone, Debug, PartialEq)]
pub struct TextChunk {
    pub offsets: Vec<i32>,
    pub bytes: Vec<u8>,
    /// Where given, `offsets` and `bytes` are a dictionary and these are each row's 0-based entry.
    pub indices: Option<Codes>,
    pub validity: Option<Bitmap>,
}

impl TextChunk {
    pub fn len(&self) -> usize {
        self.indices.as_ref().map_or(self.entry_count(), Codes::len)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn entry_count(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub fn entry(&self, entry: usize) -> &[u8] {
        let base = self.offsets[0];
        &self.bytes[(self.offsets[entry] - base) as usize..(self.offsets[entry + 1] - base) as usize]
    }

    #[inline]
    pub fn is_present(&self, row: usize) -> bool {
        self.validity.as_ref().is_none_or(|validity| validity.get(row))
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<&[u8]> {
        self.is_present(row).then(|| self.entry(self.indices.as_ref().map_or(row, |indices| indices.get(row) as usize)))
    }
}

/// Text, or the canonical bytes of opaque values.
#[derive(Clone, Debug)]
pub struct TextColumn {
    pub chunks: Vec<TextChunk>,
    /// Placeholders, which load as missing.
    pub masked: Vec<String>,
}

impl TextColumn {
    pub fn len(&self) -> usize {
        self.chunks.iter().map(TextChunk::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn is_masked(&self, value: &[u8]) -> bool {
        self.masked.iter().any(|placeholder| placeholder.as_bytes() == value)
    }

    /// Every row in order, with `None` where it is missing or masked.
    pub fn cells(&self) -> impl Iterator<Item = Option<&[u8]>> {
        self.chunks
            .iter()
            .flat_map(move |chunk| (0..chunk.len()).map(move |row| chunk.get(row).filter(|cell| !self.is_masked(cell))))
    }
}

/// Builds a chunk one cell at a time.
#[derive(Clone, Debug)]
pub struct TextBuilder {
    offsets: Vec<i32>,
    bytes: Vec<u8>,
    validity: BitmapBuilder,
}

impl Default for TextBuilder {
    fn default() -> Self {
        Self { offsets: vec![0], bytes: Vec::new(), validity: BitmapBuilder::default() }
    }
}

impl TextBuilder {
    #[inline]
    pub fn push(&mut self, cell: Option<&[u8]>) {
        match cell {
            Some(bytes) => self.bytes.extend_from_slice(bytes),
            None => self.validity.set_missing(self.offsets.len() - 1),
        }
        self.offsets.push(self.bytes.len() as i32);
    }

    pub fn finish(self) -> TextChunk {
        let validity = self.validity.finish(self.offsets.len() - 1);
        TextChunk { offsets: self.offsets, bytes: self.bytes, indices: None, validity }
    }
}
