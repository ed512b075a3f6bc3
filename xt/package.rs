//! The npm package, installed in an empty folder and compared with the native program. Runs when
//! `GO_PACKAGE` is `1` or the path of the packed file. It needs `web/build`, Node.js and Chromium.

mod support;

use std::process::ExitCode;

use anyhow::ensure;

const BUILT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/target/web/go-gtp-",
    env!("CARGO_PKG_VERSION"),
    ".tgz"
);

fn main() -> ExitCode {
    support::run_if_set("GO_PACKAGE", &[("the_packed_file_works", packed_file)])
}

fn packed_file() -> anyhow::Result<()> {
    let given = std::env::var("GO_PACKAGE")?;
    let packed = if given == "1" { BUILT } else { &given };
    ensure!(
        std::fs::exists(packed)?,
        "there is no {packed}: run web/build first"
    );
    let chromium = support::program("GO_CHROMIUM", "chromium")?;
    let native = env!("CARGO_BIN_EXE_go-gtp");
    support::node("package.js", &[packed, &chromium, native])
}
