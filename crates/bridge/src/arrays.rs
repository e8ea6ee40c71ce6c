//! Numbers, and buffers of them.

use js_sys::{
    Array, BigInt64Array, BigUint64Array, Float32Array, Float64Array, Int8Array, Int16Array, Int32Array, Uint8Array,
    Uint16Array, Uint32Array,
};
use wasm_bindgen::prelude::*;

use crate::{FromJs, ToJs};

pub(crate) fn length(array: &JsValue) -> u32 {
    array.dyn_ref::<Array>().expect("an array").length()
}

pub(crate) fn item(array: &JsValue, position: u32) -> JsValue {
    array.unchecked_ref::<Array>().get(position)
}

/// Converts a number type. Alone it is a JavaScript number, so a 64-bit integer is exact only inside an array.
macro_rules! number {
    ($($type:ty: $array:ident),*) => {$(
        impl<M> FromJs<M> for $type {
            fn from_js(value: JsValue) -> Self {
                value.as_f64().expect("a number") as $type
            }

            #[inline(never)]
            fn vec_from_js(value: JsValue) -> Vec<Self> {
                value.dyn_ref::<$array>().expect(concat!("a ", stringify!($array))).to_vec()
            }
        }

        impl<M> ToJs<M> for $type {
            fn to_js(&self) -> JsValue {
                (*self as f64).into()
            }

            #[inline(never)]
            fn slice_to_js(items: &[Self]) -> JsValue {
                #[wasm_bindgen]
                extern "C" {
                    /// A copy outside wasm. `ts/pool/kernel-host.ts` supplies it.
                    #[wasm_bindgen(js_name = copyOut)]
                    fn copy_out(items: &[$type]) -> JsValue;
                }
                copy_out(items)
            }
        }
    )*};
}

number!(
    i8: Int8Array, i16: Int16Array, i32: Int32Array, i64: BigInt64Array,
    u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, u64: BigUint64Array,
    f32: Float32Array, f64: Float64Array
);
