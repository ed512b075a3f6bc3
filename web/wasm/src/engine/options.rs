//! What an engine is made from.

use std::io::Read;
use std::num::NonZeroU32;

use go_gtp::bot::{Level, Options, Rank, Strength};
use go_gtp::net::Network;
use serde::Deserialize;

use crate::arguments::parsed;
use crate::failure::{Failure, Outcome};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineOptions {
    rank: Option<Rank>,
    level: Option<Level>,
    visits: Option<NonZeroU32>,
    seed: Option<u64>,
    resigns: Option<bool>,
    precision: Option<String>,
    kernel: Option<String>,
}

/// For a call that has no options, so that one given by mistake is refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOptions {}

impl EngineOptions {
    pub fn for_bot(
        self,
        network: Option<Vec<u8>>,
        human_network: Option<Vec<u8>>,
    ) -> Outcome<Options> {
        let mut options = Options::default();
        options.strength = strength(self.rank, self.level, self.visits)?.unwrap_or_default();
        options.seed = self.seed;
        options.resigns = self.resigns.unwrap_or(options.resigns);
        options.kernel = parsed(self.kernel.as_deref())?.unwrap_or_default();

        let precision = parsed(self.precision.as_deref())?.unwrap_or_default();
        let loaded = |file: Option<Vec<u8>>| file.as_deref().map(network_from).transpose();
        let network = loaded(network)?.unwrap_or(options.network);
        options.network = network.with_precision(precision);
        options.human_network = loaded(human_network)?.map(|given| given.with_precision(precision));
        if options
            .human_network
            .as_ref()
            .is_some_and(|given| given.profile().is_none())
        {
            let cause = "human_network is not a human-style network";
            return Err(Failure::new("bad-network", cause));
        }
        Ok(options)
    }
}

/// None if none of the three is given.
pub fn strength(
    rank: Option<Rank>,
    level: Option<Level>,
    visits: Option<NonZeroU32>,
) -> Outcome<Option<Strength>> {
    match (rank, level, visits) {
        (None, None, None) => Ok(None),
        (Some(rank), None, None) if rank > Rank::STRONGEST => {
            let cause = format!("rank: go-gtp plays at up to {}", Rank::STRONGEST);
            Err(Failure::bad_argument(cause))
        }
        (Some(rank), None, None) => Ok(Some(Strength::Rank(rank))),
        (None, Some(level), None) => Ok(Some(Strength::Level(level))),
        (None, None, Some(visits)) => Ok(Some(Strength::Visits(visits.get()))),
        _ => Err(Failure::bad_argument(
            "give only one of rank, level and visits",
        )),
    }
}

pub fn network_from(file: impl Read) -> Outcome<Network> {
    Network::from_reader(file).map_err(|cause| Failure::new("bad-network", cause))
}
