//! A loaded network, shared between threads.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::NetworkError;
use super::file::Model;
use super::kernels::Tile;
use super::plan::Plan;
use crate::board::Size;

/// With more weights than this, the larger tile's packing would take over half a gigabyte.
const LARGE: usize = 25_000_000;

/// The weights of a network. Clones are cheap and share them.
#[derive(Clone)]
pub struct Network(Arc<Shared>);

struct Shared {
    model: Model,
    /// The weights as last packed. Only one packing is kept, since it is several times the size of the file.
    plan: Mutex<Option<Arc<Plan>>>,
}

impl Network {
    /// The network that is compiled into this crate.
    pub fn embedded() -> Self {
        static EMBEDDED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_reader(&include_bytes!("embedded.bin")[..]).expect("the embedded network is a valid file")
        });
        EMBEDDED.clone()
    }

    /// Loads a KataGo network of version 8 to 16: binary or text, gzipped or not.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::from_reader(File::open(path)?)
    }

    /// As [`Self::from_file`], from any source.
    pub fn from_reader(source: impl Read) -> Result<Self, NetworkError> {
        Ok(Self(Arc::new(Shared { model: Model::read(source)?, plan: Mutex::new(None) })))
    }

    /// The name in the file's header.
    pub fn name(&self) -> &str {
        &self.0.model.name
    }

    pub(super) fn model(&self) -> &Model {
        &self.0.model
    }

    pub(super) fn plan(&self, size: Size) -> Arc<Plan> {
        let tile = if self.model().weights > LARGE { Tile::Four } else { Tile::best_for(size.side()) };
        let mut kept = self.0.plan.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|plan| plan.tile != tile);
        kept.get_or_insert_with(|| Arc::new(Plan::new(self.model(), tile))).clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.name()).finish()
    }
}
