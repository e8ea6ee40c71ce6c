/// Declares how ranges, plans and parts cross to JavaScript, in each module that reads a format.
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! bind_conversion {
    () => {
        use tabsight_bridge::{FromJs, JsValue, field};

        tabsight_bridge::from_js!($crate::Plan {
            readings,
            scale,
            missing,
            takes_usual_missing,
            is_declared,
            is_whole,
            mixes_dates,
            takes_doubtful_signs
        });
        tabsight_bridge::from_js!($crate::Plans { plans, choices, usual_missing });
        tabsight_bridge::to_js!($crate::Rejection { row, text });
        tabsight_bridge::to_js!($crate::Part { reading, scale, traits, spellings, marked, numbers, text, rejection });

        /// A request and its range arrive as one object, since a worker reads lazy bytes only at the top level.
        struct InRange<Request>(Request, $crate::BlockRange);

        impl<Request: FromJs<crate::Module>> FromJs<crate::Module> for InRange<Request> {
            fn from_js(object: JsValue) -> Self {
                fn read<Field: FromJs<crate::Module>>(object: &JsValue, name: &'static str) -> Field {
                    Field::from_js(field(object, name))
                }
                let bytes = match field(&object, "bytes").is_array() {
                    true => read::<Vec<Vec<u8>>>(&object, "bytes").concat(),
                    false => read(&object, "bytes"),
                };
                let (guesses_start, ends_file) = (read(&object, "guesses_start"), read(&object, "ends_file"));
                let range = $crate::BlockRange { bytes, guesses_start, end: read(&object, "end"), ends_file };
                Self(Request::from_js(object), range)
            }
        }
    };
}
