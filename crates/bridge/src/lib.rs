//! Carries kernel inputs and outputs between JavaScript and Rust.
//!
//! Every kernel takes one object and returns one value, so the worker needs no code of its own per kernel. A struct is
//! an object with camelCase keys, a `Vec` of numbers is the typed array of that very type, any other `Vec` is an
//! array, and `None` is `undefined`. Buffers cross in one copy, never cell by cell.
//!
//! ```text
//! from_js!(Request { column, sample_rows });
//! to_js!(Summary { distinct, top_rows });
//! kernel!(summarise = tabsight_index::summarise); // fn(Request) -> Summary, or -> Result<Summary, Failure>
//! ```

// The macros name `crate::Module` on purpose: it is the marker of the crate that calls them.
#![allow(clippy::crate_in_macro_def)]

mod arrays;
mod columns;
mod record;
mod scalars;

pub use record::{field, new_object, set_field};
pub use wasm_bindgen::JsValue;

/// `M` is the `Module` marker of the crate that exports the kernels. Rust's orphan rule needs it, since that crate owns
/// neither this trait nor the kernels' structs.
pub trait FromJs<M>: Sized {
    fn from_js(value: JsValue) -> Self;

    /// How a `Vec` of this type arrives. Numbers override it to take a typed array.
    fn vec_from_js(value: JsValue) -> Vec<Self> {
        (0..arrays::length(&value)).map(|position| Self::from_js(arrays::item(&value, position))).collect()
    }
}

pub trait ToJs<M>: Sized {
    fn to_js(&self) -> JsValue;

    /// How a `Vec` of this type leaves. Numbers override it to give a typed array.
    fn slice_to_js(items: &[Self]) -> JsValue {
        let array = js_sys::Array::new();
        for item in items {
            array.push(&item.to_js());
        }
        array.into()
    }
}

/// Turns a panic into a JavaScript error with its message. A bare trap then means that memory ran out.
pub fn report_panics() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string()))));
}

/// Exports a function of one argument under the name that `defineKernel` uses in TypeScript.
#[macro_export]
macro_rules! kernel {
    ($name:ident = $function:expr) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn $name(input: $crate::JsValue) -> $crate::JsValue {
            $crate::report_panics();
            let input = $crate::FromJs::<crate::Module>::from_js(input);
            $crate::ToJs::<crate::Module>::to_js(&($function)(input))
        }
    };
}
