//! The program for aarch64, under an emulator, against the native one. Runs when `GO_QEMU` is `1` or
//! the path of `qemu-aarch64`, and `GO_ARM_BINARY` names the program.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../tests/suite/random_network.rs"]
mod random_network;
mod support;

use std::process::{Command, ExitCode};

use anyhow::{Context, ensure};
use random_network::{Form, Shape};

const SWITCH: &str = "GO_QEMU";
/// A Raspberry Pi 4's core has no dot-product extension. This newer one has, as all of Apple's do.
const WITHOUT_DOT_PRODUCT: &str = "cortex-a72";
const WITH_DOT_PRODUCT: &str = "neoverse-n1";

/// Deep enough for the roundings of both early and later layers.
const TRANSFORMER: Shape = Shape {
    blocks: 3,
    ..Shape::SMALL
};

fn main() -> ExitCode {
    support::run_if_set(
        SWITCH,
        &[
            ("embedded", || compare(None, "auto")),
            ("transformer", || compare(Some(TRANSFORMER), "auto")),
            ("odd widths", || compare(Some(Shape::ODD), "auto")),
            ("floats", || compare(Some(Shape::ODD), "exact")),
        ],
    )
}

fn compare(shape: Option<Shape>, precision: &str) -> anyhow::Result<()> {
    let qemu = support::program(SWITCH, "qemu-aarch64")?;
    let binary = std::env::var("GO_ARM_BINARY").context("GO_ARM_BINARY is not set")?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("network.bin");

    let bench = |mut command: Command| -> anyhow::Result<String> {
        command.args(["bench", "--size", "9", "--positions", "1", "--visits", "8"]);
        command.args(["--threads", "2", "--precision", precision]);
        if let Some(shape) = shape {
            std::fs::write(&file, shape.file(Form::Binary))?;
            command.arg("--model").arg(&file);
        }
        let output = command.output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{command:?}: {complaint}");
        Ok(String::from_utf8(output.stdout)?)
    };

    let native = bench(Command::new(env!("CARGO_BIN_EXE_go-gtp")))?;
    let signature = native.lines().last().context("no output")?;
    for cpu in [WITHOUT_DOT_PRODUCT, WITH_DOT_PRODUCT] {
        let mut command = Command::new(&qemu);
        command.args(["-cpu", cpu, &binary]);
        let emulated = bench(command)?;
        ensure!(
            emulated.contains("kernel neon") && emulated.trim_end().ends_with(signature),
            "{cpu} gave\n{emulated}and this CPU\n{native}"
        );
    }
    Ok(())
}
