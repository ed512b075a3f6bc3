//! Networks in KataGo's format, and the engine that runs them.

// From a file to an answer: `file` reads the weights, `plan` compiles them into steps, `features`
// encodes a position, `forward` runs the steps on the `kernels`, and `output` reads the result.
// `evaluator` does all that for a batch. For 3×3 convolutions, see `kernels::winograd`.

mod built_in;
mod evaluator;
mod features;
mod file;
mod forward;
mod kernels;
mod network;
mod output;
mod plan;
mod position;
mod precision;
mod profile;
mod query;
mod stem;
mod threads;

#[cfg(networks_apart)]
pub use built_in::BuiltIn;
pub use file::NetworkError;
pub use kernels::{Kernel, KernelError};
pub use network::Network;
pub use precision::{Precision, PrecisionError};
pub use profile::{Profile, ProfileError};

pub(crate) use evaluator::Evaluator;
pub(crate) use features::{Encoder, Viewing};
pub(crate) use kernels::narrow;
pub(crate) use output::{Errors, Output, Values};
pub(crate) use position::Position;
pub(crate) use query::Query;
pub(crate) use threads::Pool;
