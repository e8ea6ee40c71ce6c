/// Bytes that must follow every cell in its buffer, so that parsers can load whole words.
pub const PADDING: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub length: u32,
}

impl Span {
    #[inline]
    pub fn between(start: usize, end: usize) -> Self {
        Self { start: start as u32, length: (end - start) as u32 }
    }

    #[inline]
    pub fn of(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start as usize..(self.start + self.length) as usize]
    }
}

/// Consecutive cells of one column, as places in a padded buffer.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub bytes: &'a [u8],
    pub spans: &'a [Span],
}

/// The `N` bytes from `start` on.
#[inline(always)]
pub(crate) fn window<const N: usize>(bytes: &[u8], start: usize) -> &[u8; N] {
    bytes[start..].first_chunk().expect("padding")
}
