use std::io::Read;

use tabsight_column::Failure;

use crate::array::damaged;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Codec {
    Lz4,
    Zstd,
}

/// One buffer of a compressed IPC message.
pub struct Compressed {
    pub codec: Codec,
    pub bytes: Vec<u8>,
    /// The size that the message declares. No more than that is ever produced.
    pub length: usize,
}

pub fn decompress(Compressed { codec, bytes, length }: Compressed) -> Result<Vec<u8>, Failure> {
    let mut content = Vec::with_capacity(length);
    let written = match codec {
        Codec::Lz4 => lz4_flex::frame::FrameDecoder::new(&bytes[..]).take(length as u64).read_to_end(&mut content),
        Codec::Zstd => {
            zstd::bulk::Decompressor::new().and_then(|mut zstd| zstd.decompress_to_buffer(&bytes, &mut content))
        }
    };
    match written {
        Ok(written) if written == length => Ok(content),
        _ => Err(damaged("a compressed buffer does not hold what it declares")),
    }
}
