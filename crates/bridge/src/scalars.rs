//! Values that cross one at a time.

use tabsight_column::Failure;
use wasm_bindgen::JsValue;

use crate::{FromJs, ToJs, new_object, set_field};

impl<M> FromJs<M> for bool {
    fn from_js(value: JsValue) -> Self {
        value.as_bool().expect("a boolean")
    }
}

impl<M> ToJs<M> for bool {
    fn to_js(&self) -> JsValue {
        (*self).into()
    }
}

impl<M> FromJs<M> for String {
    fn from_js(value: JsValue) -> Self {
        value.as_string().expect("a string")
    }
}

impl<M> ToJs<M> for String {
    fn to_js(&self) -> JsValue {
        self.into()
    }
}

impl<M> ToJs<M> for &str {
    fn to_js(&self) -> JsValue {
        (*self).into()
    }
}

// Sizes are plain numbers, and so a `Vec<usize>` is a plain array.
impl<M> FromJs<M> for usize {
    fn from_js(value: JsValue) -> Self {
        value.as_f64().expect("a number") as usize
    }
}

impl<M> ToJs<M> for usize {
    fn to_js(&self) -> JsValue {
        (*self as f64).into()
    }
}

impl<M, T: FromJs<M>> FromJs<M> for Option<T> {
    fn from_js(value: JsValue) -> Self {
        (!value.is_null_or_undefined()).then(|| T::from_js(value))
    }
}

impl<M, T: ToJs<M>> ToJs<M> for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::UNDEFINED, T::to_js)
    }
}

impl<M, T: FromJs<M>> FromJs<M> for Vec<T> {
    fn from_js(value: JsValue) -> Self {
        T::vec_from_js(value)
    }
}

impl<M, T: ToJs<M>> ToJs<M> for Vec<T> {
    fn to_js(&self) -> JsValue {
        T::slice_to_js(self)
    }
}

/// A failure is returned, not thrown, so that Rust's destructors run and the instance stays usable.
impl<M, T: ToJs<M>> ToJs<M> for Result<T, Failure> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or_else(
            |failure| {
                let object = new_object();
                set_field(&object, "failure_code", failure.code.into());
                set_field(&object, "message", failure.message.as_str().into());
                object
            },
            T::to_js,
        )
    }
}
