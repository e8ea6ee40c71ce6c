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
    /// The standard name of the encoding used. A byte-order mark overrules the label.
    encoding: &'static str,
    text: Vec<u8>,
    /// The 1-based line of the first bytes that are not valid.
    invalid_line: Option<usize>,
}

/// `None` if the label is unknown.
fn decode(Request { label, bytes }: Request) -> Option<Decoded> {
    let mut decoder = Encoding::for_label_no_replacement(label.as_bytes())?.new_decoder();
    let (mut text, mut rest, mut piece) = (Vec::with_capacity(bytes.len()), bytes.as_slice(), vec![0; 1 << 16]);
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(rest, &mut piece, true);
        text.extend_from_slice(&piece[..written]);
        rest = &rest[read..];
        if result != DecoderResult::OutputFull {
            let invalid_line = (result != DecoderResult::InputEmpty).then(|| count_line_breaks(&text) + 1);
            return Some(Decoded { encoding: decoder.encoding().name(), text, invalid_line });
        }
    }
}

from_js!(Request { label, bytes });
to_js!(Decoded { encoding, text, invalid_line });
kernel!(decode_text = decode);
