//! JSON text that is the same for equal values, as `ts/read/objects/canonical-json.ts` writes it for objects in memory.

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

/// Deeper than any real record, and shallow enough for the stack.
const MOST_DEPTH: usize = 128;

fn write_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for byte in text.bytes() {
        match b"\"\\\x08\x0c\n\r\t".iter().position(|&special| special == byte) {
            Some(position) => out.extend([b'\\', b"\"\\bfnrt"[position]]),
            None if byte < b' ' => out.extend(format!("\\u{byte:04x}").bytes()),
            None => out.push(byte),
        }
    }
    out.push(b'"');
}

/// Keys are sorted, floats take their shortest form, and integers keep every digit.
pub fn write_canonical(json: &mut Jiter, peek: Peek, depth: usize, out: &mut Vec<u8>) -> Result<(), JiterError> {
    if depth > MOST_DEPTH {
        let error_type = JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded);
        return Err(JiterError { error_type, index: json.current_index() });
    }
    match peek {
        Peek::Array => {
            out.push(b'[');
            let mut item = json.known_array()?;
            while let Some(peek) = item {
                write_canonical(json, peek, depth + 1, out)?;
                item = json.array_step()?;
                out.extend(item.map(|_| b','));
            }
            out.push(b']');
        }
        Peek::Object => {
            let mut members = Vec::new();
            let mut key = json.known_object()?;
            while let Some(name) = key {
                let mut member = Vec::new();
                write_string(name, &mut member);
                member.push(b':');
                let peek = json.peek()?;
                write_canonical(json, peek, depth + 1, &mut member)?;
                members.push(member);
                key = json.next_key()?;
            }
            members.sort_unstable();
            out.push(b'{');
            out.extend(members.join(&b','));
            out.push(b'}');
        }
        Peek::String => write_string(json.known_str()?, out),
        _ => {
            let start = json.current_index();
            json.known_skip(peek)?;
            write_scalar(json.slice_to_current(start), out);
        }
    }
    Ok(())
}

fn write_scalar(text: &[u8], out: &mut Vec<u8>) {
    let is_integer = text != b"-0" && text.iter().all(|byte| matches!(byte, b'-' | b'0'..=b'9'));
    match str::from_utf8(text).ok().filter(|_| !is_integer).and_then(|text| text.parse::<f64>().ok()) {
        Some(value) if value.is_nan() => out.extend(b"null"),
        Some(value) if value.is_infinite() => write_string(ryu_js::Buffer::new().format(value), out),
        Some(value) => out.extend(ryu_js::Buffer::new().format(value).bytes()),
        None => out.extend(text),
    }
}
