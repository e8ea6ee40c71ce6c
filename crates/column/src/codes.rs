/// One small integer per row: 0 where the row is missing, else the 1-based number of its distinct value.
#[derive(Clone, Debug, PartialEq)]
pub enum Codes {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

/// Runs `$body` with `$slice` bound to the codes at their own width. The body is compiled three times: keep it small.
#[macro_export]
macro_rules! with_codes {
    ($codes:expr, $slice:ident => $body:expr) => {
        match $codes {
            $crate::Codes::U8($slice) => $body,
            $crate::Codes::U16($slice) => $body,
            $crate::Codes::U32($slice) => $body,
        }
    };
}

impl Codes {
    /// Stores codes of at most `largest` in the narrowest integer that fits.
    pub fn narrow(codes: Vec<u32>, largest: usize) -> Self {
        if largest <= u8::MAX.into() {
            Self::U8(codes.iter().map(|&code| code as u8).collect())
        } else if largest <= u16::MAX.into() {
            Self::U16(codes.iter().map(|&code| code as u16).collect())
        } else {
            Self::U32(codes)
        }
    }

    pub fn len(&self) -> usize {
        with_codes!(self, codes => codes.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, row: usize) -> u32 {
        match self {
            Self::U8(codes) => codes[row].into(),
            Self::U16(codes) => codes[row].into(),
            Self::U32(codes) => codes[row],
        }
    }

    pub fn to_u32(&self) -> Vec<u32> {
        match self {
            Self::U8(codes) => codes.iter().map(|&code| code.into()).collect(),
            Self::U16(codes) => codes.iter().map(|&code| code.into()).collect(),
            Self::U32(codes) => codes.clone(),
        }
    }
}
