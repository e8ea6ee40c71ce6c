//! Turns text in any encoding of the WHATWG standard into UTF-8. Node's own decoder misreads windows-1252.

use encoding_rs::{DecoderResult, Encoding};
use tabsight_bridge::{from_js, kernel, to_js};
use tabsight_text::count_line_breaks;

/// Marks this module's conversions; see `tabsight_bridge::FromJs`.
pub struct Module;

struct Request {
    label: String,
    bytes: Vec<u8>,
}

struct Decoded {
    /// The encoding's standard name.
    encoding: &'static str,
    /// Up to the first bytes that are not valid.
    text: Vec<u8>,
    line_breaks: usize,
    is_valid: bool,
}

/// Decodes whole characters, with no byte-order mark before them. `None` if the label is unknown.
fn decode(Request { label, bytes }: Request) -> Option<Decoded> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())?;
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut rest, mut piece) = (Vec::with_capacity(bytes.len()), bytes.as_slice(), vec![0; 1 << 16]);
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(rest, &mut piece, true);
        text.extend_from_slice(&piece[..written]);
        rest = &rest[read..];
        if result != DecoderResult::OutputFull {
            let is_valid = result == DecoderResult::InputEmpty;
            return Some(Decoded { encoding: encoding.name(), line_breaks: count_line_breaks(&text), text, is_valid });
        }
    }
}

from_js!(Request { label, bytes });
to_js!(Decoded { encoding, text, line_breaks, is_valid });
kernel!(decode_text = decode);
