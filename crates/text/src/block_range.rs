/// One kernel's share of a file. `ts/read/text/read-in-blocks.ts` cuts them.
pub struct BlockRange {
    pub bytes: Vec<u8>,
    /// The bytes start at any place, and not at a row. The caller checks the guess against the block before.
    pub guesses_start: bool,
    /// Rows that start before this place belong to the block.
    pub end: usize,
    pub ends_file: bool,
}
