//! JSON on its way in and out.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::failure::{Failure, Outcome};

/// A refusal names the key that is wrong.
pub fn read<T: DeserializeOwned>(json: &str) -> Outcome<T> {
    // By way of a value, since a line and column would be of a text that the caller never saw.
    let value: Value = serde_json::from_str(json).map_err(Failure::bad_argument)?;
    serde_path_to_error::deserialize(value).map_err(Failure::bad_argument)
}

/// An option that is given by its name, if it is given.
pub fn parsed<T: FromStr<Err: Display>>(name: Option<&str>) -> Outcome<Option<T>> {
    let parsed = name.map(str::parse).transpose();
    parsed.map_err(Failure::bad_argument)
}

pub fn answer(value: impl Serialize) -> Outcome<String> {
    Ok(serde_json::to_string(&value).expect("every answer has strings for keys"))
}
