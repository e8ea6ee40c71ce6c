use ethnum::I256;

/// The size of a decimal that is too wide for 64 bits, in a column.
pub const WIDE_BYTES: usize = 32;

/// Big-endian with the first bit flipped, so that the bytes order as the values do.
pub fn wide_bytes(unscaled: I256) -> [u8; WIDE_BYTES] {
    (unscaled ^ I256::MIN).to_be_bytes()
}

pub fn wide_value(bytes: &[u8]) -> I256 {
    I256::from_be_bytes(bytes.try_into().expect("a wide decimal")) ^ I256::MIN
}

#[inline]
pub fn integer(value: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

/// The fewest digits that read back as the same float. A whole number keeps its `.0`, and so stays a float.
#[inline]
pub fn float(value: impl zmij::Float, out: &mut Vec<u8>) {
    out.extend_from_slice(zmij::Buffer::new().format(value).as_bytes());
}

/// `unscaled / 10^scale`, with `scale` decimals.
pub fn decimal(unscaled: I256, scale: i32, out: &mut Vec<u8>) {
    if unscaled < 0 {
        out.push(b'-');
    }
    let start = out.len();
    match u64::try_from(unscaled.unsigned_abs()) {
        Ok(small) => integer(small, out),
        Err(_) => out.extend_from_slice(unscaled.unsigned_abs().to_string().as_bytes()),
    }
    let places = scale.unsigned_abs() as usize;
    if scale > 0 {
        let zeros = (places + 1).saturating_sub(out.len() - start);
        out.splice(start..start, std::iter::repeat_n(b'0', zeros));
        out.insert(out.len() - places, b'.');
    } else if unscaled != 0 {
        out.resize(out.len() + places, b'0');
    }
}

pub fn hex(bytes: &[u8], out: &mut Vec<u8>) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    out.extend(bytes.iter().flat_map(|&byte| [DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]));
}
