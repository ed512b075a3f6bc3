//! One HTTP request.

use std::io::Read;
use std::time::Duration;

use anyhow::Context;
use indicatif::ProgressBar;
use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::typestate::AgentScope;

/// For each step. The whole download may take as long as it needs.
const PATIENCE: Option<Duration> = Some(Duration::from_secs(60));

/// Follows redirects, and takes its proxy from the environment.
pub fn config() -> ConfigBuilder<AgentScope> {
    // ureq's own choice, aws-lc, is far slower to build and harder to cross-build. This fails only if one is set.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, which a public, checksummed file does not need"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Agent::config_builder()
        .user_agent(concat!("go-gtp/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(PATIENCE)
        .timeout_connect(PATIENCE)
        .timeout_per_read(PATIENCE)
}

/// The body, or its first `limit` bytes.
pub fn get(agent: &Agent, url: &str, limit: u64, progress: &ProgressBar) -> anyhow::Result<Vec<u8>> {
    let body = agent.get(url).call().context("the request failed")?.into_body().into_reader();
    let mut bytes = Vec::with_capacity(limit as usize);
    let read = progress.wrap_read(body.take(limit)).read_to_end(&mut bytes);
    read.with_context(|| format!("the download broke off after {} bytes", bytes.len()))?;
    Ok(bytes)
}
