//! Refusals, as JavaScript gets them.

use std::fmt::Display;

use go_gtp::game::{GameError, LogError};
use go_gtp::sgf::SgfError;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

pub type Outcome<T> = Result<T, Failure>;

/// It is thrown as a string of JSON, of which `errors.js` makes a `GoError`.
pub struct Failure {
    code: Value,
    message: String,
    detail: Value,
}

impl Failure {
    pub fn new(code: &str, cause: impl Display) -> Self {
        Self {
            code: code.into(),
            message: cause.to_string(),
            detail: Value::Null,
        }
    }

    pub fn bad_argument(cause: impl Display) -> Self {
        Self::new("bad-argument", cause)
    }

    pub fn no_such_call(name: &str) -> Self {
        Self::bad_argument(format!("there is no call {name:?}"))
    }
}

impl From<GameError> for Failure {
    fn from(refusal: GameError) -> Self {
        let mut stored = json!(refusal);
        Self {
            code: stored["error"].take(),
            message: refusal.to_string(),
            detail: stored["detail"].take(),
        }
    }
}

impl From<LogError> for Failure {
    fn from(cause: LogError) -> Self {
        Self::new("bad-log", cause)
    }
}

impl From<SgfError> for Failure {
    fn from(cause: SgfError) -> Self {
        Self::new("bad-record", cause)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        let Failure {
            code,
            message,
            detail,
        } = failure;
        let thrown = json!({ "code": code, "message": message, "detail": detail });
        thrown.to_string().into()
    }
}
