//! The two networks that come with the crate. Each is read when it is first needed.
//!
//! They are compiled in, unless the build has `--cfg networks_apart`. The npm package is built so:
//! its modules then share one copy of the files, and a page fetches only those that it uses.

use std::sync::OnceLock;

use super::network::Network;

/// One of the embedded networks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuiltIn {
    /// `embedded.bin`
    Main,
    /// `human.bin`
    Human,
}

impl BuiltIn {
    pub(super) fn network(self) -> Network {
        self.slot().get_or_init(|| self.compiled_in()).clone()
    }

    /// Hands the network over, which must be done before its first use.
    #[cfg(networks_apart)]
    pub fn supply(self, network: Network) {
        self.slot().get_or_init(|| network);
    }

    fn slot(self) -> &'static OnceLock<Network> {
        static MAIN: OnceLock<Network> = OnceLock::new();
        static HUMAN: OnceLock<Network> = OnceLock::new();
        match self {
            Self::Main => &MAIN,
            Self::Human => &HUMAN,
        }
    }

    #[cfg(not(networks_apart))]
    fn compiled_in(self) -> Network {
        let file: &[u8] = match self {
            Self::Main => include_bytes!("embedded.bin"),
            Self::Human => include_bytes!("human.bin"),
        };
        Network::from_reader(file).expect("an embedded network is a valid file")
    }

    #[cfg(networks_apart)]
    fn compiled_in(self) -> Network {
        panic!("the {self:?} network is not in this build, and has not been supplied")
    }
}
