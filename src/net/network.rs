//! A loaded network, shared between threads.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::NetworkError;
use super::file::Model;
use super::kernels::{Kernel, Precision, Tile};
use super::plan::{Layout, Plan};
use crate::board::Size;

/// With more weights than this, the packings for both tiles would take over half a gigabyte.
const LARGE: usize = 12_000_000;

static EMBEDDED: LazyLock<Network> = LazyLock::new(|| {
    Network::from_reader(&include_bytes!("embedded.bin")[..]).expect("the embedded network is a valid file")
});

/// The weights of a network. Clones are cheap and share them.
#[derive(Clone)]
pub struct Network {
    shared: Arc<Shared>,
    precision: Precision,
}

struct Shared {
    model: Model,
    /// The weights as packed for each precision and tile.
    plans: [[OnceLock<Arc<Plan>>; 2]; 2],
}

impl Network {
    /// The network that is compiled into this crate.
    pub fn embedded() -> Self {
        EMBEDDED.clone().in_integers()
    }

    /// The same weights, run faster and with an error of about a tenth of a point.
    pub(crate) fn in_integers(self) -> Self {
        Self { precision: Precision::Integer, ..self }
    }

    /// Loads a KataGo network of version 8 to 16: binary or text, gzipped or not.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::from_reader(File::open(path)?)
    }

    /// As [`Self::from_file`], from any source.
    pub fn from_reader(source: impl Read) -> Result<Self, NetworkError> {
        let shared = Arc::new(Shared { model: Model::read(source)?, plans: Default::default() });
        Ok(Self { shared, precision: Precision::Float })
    }

    pub(crate) fn is_embedded(&self) -> bool {
        Arc::ptr_eq(&self.shared, &EMBEDDED.shared)
    }

    /// The name in the file's header.
    pub fn name(&self) -> &str {
        &self.shared.model.name
    }

    /// The most operations a second that one core can do, in the arithmetic that this network runs in.
    pub(crate) fn measure_peak(&self, kernel: Kernel) -> f64 {
        kernel.measure_peak(self.precision)
    }

    pub(super) fn model(&self) -> &Model {
        &self.shared.model
    }

    pub(super) fn plan(&self, size: Size) -> Arc<Plan> {
        let tile = if self.model().weights > LARGE { Tile::Four } else { Tile::best_for(size) };
        let layout = Layout { tile, precision: self.precision };
        let kept = &self.shared.plans[self.precision as usize][usize::from(tile == Tile::Five)];
        kept.get_or_init(|| Arc::new(Plan::new(self.model(), layout))).clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.name()).finish()
    }
}
