use tabsight_column::{NumberChunk, Values};
use tabsight_write::{Column, Kind, Pack, pack};

fn packed(kind: Kind, values: Values, width: usize, is_signed: bool, precision: Option<u32>) -> Option<Vec<u8>> {
    let numbers = vec![NumberChunk { values, validity: None }];
    let column = Column { kind, scale: 0, zoned: false, numbers, text: Vec::new() };
    pack(Pack { column, width, is_signed, precision, factor: 1 }).map(|packed| packed.values)
}

#[test]
fn an_integer_is_packed_exactly_when_the_type_holds_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let value = random.i64(..) >> random.u32(40..64);
        let as_type = |width, is_signed| packed(Kind::Signed, Values::I64(vec![value]), width, is_signed, None);
        assert_eq!(as_type(1, true), i8::try_from(value).ok().map(|value| value.to_le_bytes().to_vec()));
        assert_eq!(as_type(2, false), u16::try_from(value).ok().map(|value| value.to_le_bytes().to_vec()));
        assert_eq!(as_type(8, false), u64::try_from(value).ok().map(|value| value.to_le_bytes().to_vec()));
    }
    assert_eq!(packed(Kind::Unsigned, Values::U64(vec![u64::MAX]), 8, true, None), None);
}

#[test]
fn a_decimal_must_fit_its_precision() {
    let decimal = |value| packed(Kind::Decimal, Values::I64(vec![value]), 16, true, Some(3));
    assert_eq!(decimal(-999), Some((-999_i128).to_le_bytes().to_vec()));
    assert_eq!([decimal(-1000), decimal(1000)], [None, None]);
}

#[test]
fn a_double_becomes_a_single_only_without_loss() {
    let single = |value| packed(Kind::Float, Values::F64(vec![value]), 4, true, None);
    assert_eq!([single(0.5), single(0.1)], [Some(0.5_f32.to_le_bytes().to_vec()), None]);
}
