/// A refusal of the input. It reaches the caller as a `TabsightError` with the same code and message.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// One of the codes in `ts/errors/tabsight-error.ts`.
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}
