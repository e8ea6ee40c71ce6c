//! Structs as plain objects.

use std::cell::RefCell;

use js_sys::Object;
use tabsight_column::FastMap;
use wasm_bindgen::prelude::*;

// Plain indexing, since `Reflect` wraps every look-up in a closure and a `try`.
#[wasm_bindgen]
extern "C" {
    type Record;

    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &Record, key: &JsValue) -> JsValue;

    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Record, key: &JsValue, value: &JsValue);
}

thread_local! {
    // Making a JavaScript string costs more than the look-up that it serves, and a wide table repeats each key often.
    static KEYS: RefCell<FastMap<(usize, usize), JsValue>> = RefCell::default();
}

fn with_key<T>(name: &'static str, action: impl FnOnce(&JsValue) -> T) -> T {
    KEYS.with_borrow_mut(|keys| {
        action(keys.entry((name.as_ptr() as usize, name.len())).or_insert_with(|| camel_case(name).into()))
    })
}

fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    let mut capital = false;
    for letter in name.trim_start_matches("r#").chars() {
        if letter != '_' {
            camel.push(if capital { letter.to_ascii_uppercase() } else { letter });
        }
        capital = letter == '_';
    }
    camel
}

#[inline(never)]
pub fn field(object: &JsValue, name: &'static str) -> JsValue {
    with_key(name, |key| object.unchecked_ref::<Record>().get(key))
}

#[inline(never)]
pub fn new_object() -> JsValue {
    Object::new().into()
}

#[inline(never)]
pub fn set_field(object: &JsValue, name: &'static str, value: JsValue) {
    if !value.is_undefined() {
        with_key(name, |key| object.unchecked_ref::<Record>().set(key, &value));
    }
}

/// Reads a struct from an object. List every field.
#[macro_export]
macro_rules! from_js {
    (impl<$($generic:ident)?> $marker:ty, $type:ty { $($field:ident),* $(,)? }) => {
        impl<$($generic)?> $crate::FromJs<$marker> for $type {
            fn from_js(object: $crate::JsValue) -> Self {
                Self { $($field: $crate::FromJs::<$marker>::from_js($crate::field(&object, stringify!($field)))),* }
            }
        }
    };
    ($type:ty { $($fields:tt)* }) => { $crate::from_js!(impl<> crate::Module, $type { $($fields)* }); };
}

/// Writes the listed fields of a struct to an object.
#[macro_export]
macro_rules! to_js {
    (impl<$($generic:ident)?> $marker:ty, $type:ty { $($field:ident),* $(,)? }) => {
        impl<$($generic)?> $crate::ToJs<$marker> for $type {
            fn to_js(&self) -> $crate::JsValue {
                let object = $crate::new_object();
                $($crate::set_field(&object, stringify!($field), $crate::ToJs::<$marker>::to_js(&self.$field));)*
                object
            }
        }
    };
    ($type:ty { $($fields:tt)* }) => { $crate::to_js!(impl<> crate::Module, $type { $($fields)* }); };
}

/// Carries an enum without data as a string, in both directions.
#[macro_export]
macro_rules! words {
    (impl<$($generic:ident)?> $marker:ty, $type:ty { $($variant:ident: $word:literal),* $(,)? }) => {
        impl<$($generic)?> $crate::FromJs<$marker> for $type {
            fn from_js(word: $crate::JsValue) -> Self {
                match word.as_string().as_deref() {
                    $(Some($word) => Self::$variant,)*
                    _ => panic!(concat!("expected a word of ", stringify!($type))),
                }
            }
        }

        impl<$($generic)?> $crate::ToJs<$marker> for $type {
            fn to_js(&self) -> $crate::JsValue {
                match self { $(Self::$variant => $word),* }.into()
            }
        }
    };
    ($type:ty { $($variants:tt)* }) => { $crate::words!(impl<> crate::Module, $type { $($variants)* }); };
}
