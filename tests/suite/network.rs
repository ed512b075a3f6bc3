use std::io::Write;

use go_gtp::game::Settings;
use go_gtp::gtp::Engine;
use go_gtp::net::{Kernel, Network};
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::helpers::{ask, bot, level, seeded, size};

/// Writes a small random network with every kind of block, and widths that fill no vector.
struct Writer {
    bytes: Vec<u8>,
    version: u32,
    is_binary: bool,
    rng: ChaCha8Rng,
}

impl Writer {
    fn text(&mut self, text: impl std::fmt::Display) {
        writeln!(self.bytes, "{text}").unwrap();
    }

    fn floats(&mut self, count: usize, centre: f32, spread: f32) {
        let values: Vec<f32> = (0..count).map(|_| centre + spread * self.rng.random_range(-1.0..1.0)).collect();
        if self.is_binary {
            self.bytes.extend(b"@BIN@".iter().copied().chain(values.iter().flat_map(|value| value.to_le_bytes())));
            self.text("");
        } else {
            values.iter().for_each(|value| self.text(value));
        }
    }

    fn conv(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.text(format!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.floats(side * side * inputs * outputs, 0.0, 1.5 / side as f32 / (inputs as f32).sqrt());
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.text(format!("matrix {inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 1.0 / (inputs as f32).sqrt());
    }

    fn dense(&mut self, inputs: usize, outputs: usize) {
        self.matrix(inputs, outputs);
        self.text(format!("bias {outputs}"));
        self.floats(outputs, 0.0, 0.2);
    }

    fn activation(&mut self) {
        self.text(if self.version >= 11 { "act ACTIVATION_MISH" } else { "act" });
    }

    fn norm(&mut self, channels: usize) {
        self.text(format!("norm {channels} 1e-20 1 1"));
        [0.0, 1.0, 1.0, 0.0].into_iter().for_each(|centre| self.floats(channels, centre, 0.3));
        self.activation();
    }

    fn pooled(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.conv(side, inputs, outputs);
        self.conv(side, inputs, 3);
        self.norm(3);
        self.matrix(9, outputs);
        self.norm(outputs);
    }

    fn network(version: u32, is_binary: bool) -> Vec<u8> {
        let mut file = Self { bytes: Vec::new(), version, is_binary, rng: ChaCha8Rng::seed_from_u64(version.into()) };
        file.text(format!("random {version} 22 19"));
        file.text(if version >= 13 { "20 20 20 20 40 0.25 150" } else { "" });
        file.text(if version >= 15 { "0 0 0 0 0 0 0 0 trunk 2 18 5 5 5 5 0 0 0 0 0 0" } else { "trunk 2 18 5 5 5 5" });
        file.conv(5, 22, 18);
        file.matrix(19, 18);
        file.text("gpool_block pooling");
        file.norm(18);
        file.pooled(3, 18, 7);
        file.conv(3, 7, 18);
        file.text("nested_bottleneck_block nested 1");
        file.norm(18);
        file.conv(1, 18, 6);
        file.text("ordinary_block ordinary");
        for (side, inputs, outputs) in [(3, 6, 5), (5, 5, 6), (1, 6, 18)] {
            file.norm(inputs);
            file.conv(side, inputs, outputs);
        }
        file.norm(18);
        let channels = [1, 2, 4][usize::from(version >= 12) + usize::from(version >= 16)];
        file.text("policy");
        file.pooled(1, 18, 4);
        file.conv(1, 4, channels);
        if version >= 15 {
            file.dense(9, 4);
            file.activation();
        }
        file.matrix(if version >= 15 { 4 } else { 9 }, channels);
        file.text("value");
        file.conv(1, 18, 4);
        file.norm(4);
        file.dense(12, 5);
        file.activation();
        file.dense(5, 3);
        file.dense(5, if version == 8 { 4 } else { 6 });
        file.conv(1, 4, 1);
        file.bytes
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn engine_with(file: &[u8], kernel: Kernel, side: usize) -> Engine {
    let network = Network::from_reader(file).unwrap();
    Engine::new(
        bot(level(6), |options| (options.network, options.kernel) = (network, kernel)),
        Settings::new(size(side)),
    )
}

fn raw_outputs(file: &[u8], kernel: Kernel, side: usize) -> String {
    outputs_after_an_opening(&mut engine_with(file, kernel, side))
}

fn outputs_after_an_opening(engine: &mut Engine) -> String {
    ask(engine, "gogui-play_sequence b D5 w E5 b E6 w G7 b F4 w B7");
    ask(engine, "kata-raw-nn 5")
}

#[test]
fn every_version_reads_alike_as_text_as_binary_and_gzipped_on_every_kernel() {
    for version in 8..=16 {
        let side = 7 + version as usize % 3;
        let expected = raw_outputs(&Writer::network(version, false), Kernel::default(), side);
        for kernel in Kernel::available() {
            assert_eq!(
                raw_outputs(&gzip(&Writer::network(version, true)), kernel, side),
                expected,
                "version {version}, {kernel}"
            );
        }
    }
}

/// The figures are those that KataGo 1.16.4 prints for the same files and position.
#[test]
fn random_networks_give_katagos_outputs() {
    for (version, expected) in [
        (8, [0.348_136_f32, 0.116, -1.0, 0.024_719, -0.267_084]),
        (11, [0.341_973, -0.219, 4.761, 0.014_794, 0.290_924]),
        (16, [0.395_177, 1.456, 8.484, 0.015_066, 0.058_371]),
    ] {
        let outputs = raw_outputs(&Writer::network(version, true), Kernel::default(), 9);
        for (key, expected) in
            ["whiteWin", "whiteLead", "shorttermScoreError", "policyPass", "whiteOwnership"].into_iter().zip(expected)
        {
            let found: f32 =
                outputs.split_whitespace().skip_while(|&word| word != key).nth(1).unwrap().parse().unwrap();
            let tolerance = if key.ends_with("Lead") || key.ends_with("Error") { 2e-3 } else { 1e-5 };
            assert!((found - expected).abs() < tolerance, "version {version}, {key}: {found}");
        }
    }
}

#[test]
fn the_embedded_network_in_integers_is_near_its_file_in_floats() {
    for side in [7, 19] {
        let exact = raw_outputs(include_bytes!("../../src/net/embedded.bin"), Kernel::default(), side);
        let mut engine = Engine::new(bot(level(6), |_| ()), Settings::new(size(side)));
        let rounded = outputs_after_an_opening(&mut engine);
        assert_ne!(rounded, exact);
        let mut key = "";
        for (got, wanted) in rounded.split_whitespace().zip(exact.split_whitespace()) {
            let (Ok(got), Ok(wanted)) = (got.parse::<f32>(), wanted.parse::<f32>()) else {
                key = wanted;
                continue;
            };
            let tolerance = match key {
                "whiteScoreSelfplaySq" => 0.2 * wanted,
                "whiteLead" | "whiteScoreSelfplay" => 0.5,
                _ => 0.04,
            };
            assert!(wanted.is_nan() || (got - wanted).abs() < tolerance, "{key}: {got} for {wanted}");
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = String::from_utf8(Writer::network(16, false)).unwrap();
    let mut corrupt = gzip(good.as_bytes());
    *corrupt.iter_mut().nth_back(5).unwrap() ^= 1;
    let edit = |from: &str, to: &str| good.replacen(from, to, 1).into_bytes();
    for (file, cause) in [
        (Vec::new(), "not a KataGo network"),
        (edit("random 16", "random 7"), "too old"),
        (edit("random 16", "random 17"), "too new"),
        (edit("22 19", "22 18"), "global inputs is 18"),
        (edit("0 0 0 0 0 0 0 0 trunk", "1 0 0 0 0 0 0 0 trunk"), "human-style"),
        (edit("gpool_block", "transformer_ffn_block"), "transformer"),
        (edit("MISH", "SILU"), "transformer"),
        (edit("22 18 1 1", "22 18 2 1"), "dilation is 2"),
        (edit("conv 5 5", "conv 4 4"), "kernel size is 4x4"),
        (edit("matrix 19 18\n", "matrix 19 2000000000\n"), "size of 2000000000"),
        (edit("matrix 19 18\n", "matrix 19 18\nnan\n"), "NaN"),
        (edit("norm 18", "norm 17"), "17 channels where 18"),
        (good.as_bytes()[..good.len() / 2].to_vec(), "damaged"),
        (gzip(good.as_bytes())[..9000].to_vec(), "ends early"),
        (corrupt, "damaged"),
    ] {
        let message = Network::from_reader(&file[..]).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains('\n'), "{cause}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_mutated_file_is_refused_or_plays_a_legal_move(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..8)) {
        let mut file = Writer::network(16, true);
        edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
        if Network::from_reader(&file[..]).is_ok() {
            let mut engine = engine_with(&file, Kernel::default(), 5);
            prop_assert!(!ask(&mut engine, "kata-genmove_analyze b ownership true").contains("NaN"));
            prop_assert_eq!(engine.game().moves().count(), 1);
        }
    }
}
