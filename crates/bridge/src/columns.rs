//! The column types of `tabsight-column`.

use js_sys::{
    BigInt64Array, BigUint64Array, Float32Array, Float64Array, Int8Array, Int16Array, Int32Array, Uint8Array,
    Uint16Array, Uint32Array,
};
use tabsight_column::{
    Bitmap, Codes, Domain, NumberChunk, NumberColumn, TextChunk, TextColumn, Values, with_codes, with_values,
};
use wasm_bindgen::{JsCast, JsValue};

use crate::{FromJs, ToJs};

/// Picks an enum's variant by the class of the typed array that arrived.
macro_rules! by_array_class {
    ($type:ident { $($variant:ident: $class:ident),* }) => {
        impl<M> FromJs<M> for $type {
            fn from_js(value: JsValue) -> Self {
                $(if value.is_instance_of::<$class>() {
                    return Self::$variant(FromJs::<M>::from_js(value));
                })*
                panic!(concat!("expected a typed array of ", stringify!($type)))
            }
        }
    };
}

by_array_class!(Codes { U8: Uint8Array, U16: Uint16Array, U32: Uint32Array });
by_array_class!(Values {
    F64: Float64Array,
    I64: BigInt64Array,
    I32: Int32Array,
    I16: Int16Array,
    I8: Int8Array,
    F32: Float32Array,
    U64: BigUint64Array,
    U32: Uint32Array,
    U16: Uint16Array,
    U8: Uint8Array
});

impl<M> ToJs<M> for Codes {
    fn to_js(&self) -> JsValue {
        with_codes!(self, codes => ToJs::<M>::to_js(codes))
    }
}

impl<M> ToJs<M> for Values {
    fn to_js(&self) -> JsValue {
        with_values!(self, values => ToJs::<M>::to_js(values))
    }
}

crate::from_js!(impl<M> M, Bitmap { bytes, offset });
crate::to_js!(impl<M> M, Bitmap { bytes, offset });
crate::from_js!(impl<M> M, NumberChunk { values, validity });
crate::to_js!(impl<M> M, NumberChunk { values, validity });
crate::from_js!(impl<M> M, TextChunk { offsets, bytes, indices, validity });
crate::to_js!(impl<M> M, TextChunk { offsets, bytes, indices, validity });
crate::from_js!(impl<M> M, NumberColumn { chunks, domain, scale, masked });
crate::from_js!(impl<M> M, TextColumn { chunks, masked });
crate::words!(impl<M> M, Domain { Signed: "signed", Unsigned: "unsigned", Float: "float" });
