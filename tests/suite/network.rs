use std::io::Write;

use go_gtp::game::Settings;
use go_gtp::gtp::Engine;
use go_gtp::net::{Kernel, Network, Precision, Profile};
use proptest::prelude::*;

use crate::helpers::{ask, bot, level, seeded, size};
use crate::random_network::{Form, Shape, convolutional};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn engine_with(network: Network, kernel: Kernel, side: usize) -> Engine {
    Engine::new(
        bot(level(6), |options| {
            (options.network, options.kernel) = (network, kernel)
        }),
        Settings::new(size(side)),
    )
}

fn raw_outputs(file: &[u8], kernel: Kernel, side: usize) -> String {
    outputs_after_an_opening(&mut engine_with(
        Network::from_reader(file)
            .unwrap()
            .with_precision(Precision::Exact),
        kernel,
        side,
    ))
}

fn outputs_after_an_opening(engine: &mut Engine) -> String {
    ask(engine, "gogui-play_sequence b D5 w E5 b E6 w G7 b F4 w B7");
    ask(engine, "kata-raw-nn 5")
}

#[test]
fn every_version_reads_alike_as_text_as_binary_and_gzipped_on_every_kernel() {
    for version in 8..=17 {
        let side = 7 + version as usize % 3;
        let expected = raw_outputs(&convolutional(version, Form::Text), Kernel::default(), side);
        for kernel in Kernel::available() {
            assert_eq!(
                raw_outputs(&gzip(&convolutional(version, Form::Binary)), kernel, side),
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
        let outputs = raw_outputs(&convolutional(version, Form::Binary), Kernel::default(), 9);
        for (key, expected) in [
            "whiteWin",
            "whiteLead",
            "shorttermScoreError",
            "policyPass",
            "whiteOwnership",
        ]
        .into_iter()
        .zip(expected)
        {
            let found: f32 = outputs
                .split_whitespace()
                .skip_while(|&word| word != key)
                .nth(1)
                .unwrap()
                .parse()
                .unwrap();
            let tolerance = if key.ends_with("Lead") || key.ends_with("Error") {
                2e-3
            } else {
                1e-5
            };
            assert!(
                (found - expected).abs() < tolerance,
                "version {version}, {key}: {found}"
            );
        }
    }
}

#[test]
fn the_embedded_network_in_integers_is_near_its_file_in_floats() {
    for side in [7, 19] {
        let exact = raw_outputs(
            include_bytes!("../../src/net/embedded.bin"),
            Kernel::default(),
            side,
        );
        let mut engine = Engine::new(bot(level(6), |_| ()), Settings::new(size(side)));
        let rounded = outputs_after_an_opening(&mut engine);
        assert_ne!(rounded, exact);
        assert_near(&rounded, &exact);
    }
}

#[track_caller]
fn assert_near(rounded: &str, exact: &str) {
    let mut key = "";
    for (got, wanted) in rounded.split_whitespace().zip(exact.split_whitespace()) {
        let (Ok(got), Ok(wanted)) = (got.parse::<f32>(), wanted.parse::<f32>()) else {
            key = wanted;
            continue;
        };
        let tolerance = match key {
            "whiteScoreSelfplaySq" => 0.2 * wanted,
            "whiteLead" | "whiteScoreSelfplay" | "varTimeLeft" => 0.5,
            _ => 0.04,
        };
        assert!(
            wanted.is_nan() || (got - wanted).abs() < tolerance,
            "{key}: {got} for {wanted}"
        );
    }
}

fn outputs_of(
    network: &Network,
    size: &str,
    kernel: Kernel,
    threads: usize,
    symmetry: &str,
) -> String {
    let bot = bot(level(6), |options| {
        (options.network, options.kernel, options.threads) = (network.clone(), kernel, threads)
    });
    let mut engine = Engine::new(bot, Settings::new(size.parse().unwrap()));
    ask(
        &mut engine,
        "gogui-play_sequence b D5 w E5 b E6 w G7 b F4 w B7 b C3",
    );
    ask(&mut engine, &format!("kata-raw-nn {symmetry}"))
}

fn load(shape: Shape) -> Network {
    Network::from_reader(&shape.file(Form::Binary)[..])
        .unwrap()
        .with_precision(Precision::Exact)
}

fn figures(outputs: &str) -> [f32; 4] {
    ["whiteWin", "whiteLead", "policyPass", "whiteOwnership"].map(|key| {
        outputs
            .split_whitespace()
            .skip_while(|&word| word != key)
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    })
}

/// The exact figures are those that KataGo 1.17.2 prints for the same files and position.
#[test]
fn random_transformers_give_katagos_outputs_and_in_integers_nearly() {
    for (shape, katagos) in [
        (Shape::SMALL, [0.359_815_f32, 0.0, 0.010_584, -0.033_556]),
        (Shape::ODD, [0.355_122, 1.512, 0.012_055, -0.354_975]),
        (Shape::HUMAN, [0.363_335, 0.046, 0.013_886, 0.089_415]),
    ] {
        let network = load(shape);
        let exact = outputs_of(&network, "13x7", Kernel::default(), 1, "1");
        for ((found, expected), tolerance) in figures(&exact)
            .into_iter()
            .zip(katagos)
            .zip([1e-5, 2e-3, 1e-5, 1e-5])
        {
            assert!(
                (found - expected).abs() < tolerance,
                "{found} for {expected}"
            );
        }
        let auto = outputs_of(
            &network.with_precision(Precision::Auto),
            "13x7",
            Kernel::default(),
            1,
            "1",
        );
        assert_near(&auto, &exact);
    }
}

#[test]
fn a_transformer_gives_the_same_on_every_kernel_and_in_any_batch() {
    // The first two layers are rounded more finely than the rest.
    let deep = Shape {
        blocks: 3,
        ..Shape::SMALL
    };
    for (shape, precision) in [
        (Shape::ODD, Precision::Auto),
        (Shape::ODD, Precision::Exact),
        (deep, Precision::Auto),
    ] {
        let network = load(shape).with_precision(precision);
        let of_eight = outputs_of(&network, "7", Kernel::default(), 1, "all");
        for kernel in Kernel::available() {
            assert!(
                of_eight.contains(&outputs_of(&network, "7", kernel, 1, "6")),
                "{precision}, {kernel}"
            );
        }
    }
}

#[test]
fn threads_that_share_an_evaluation_change_nothing() {
    let network = load(Shape {
        trunk: 144,
        inner: Some(80),
        is_mixed: true,
        ..Shape::SMALL
    });
    for network in [network.clone().with_precision(Precision::Auto), network] {
        for symmetries in ["3", "all"] {
            let outputs =
                |threads| outputs_of(&network, "19", Kernel::default(), threads, symmetries);
            let alone = outputs(1);
            assert!(
                [2, 3].into_iter().all(|threads| outputs(threads) == alone),
                "{}",
                network.precision()
            );
        }
    }
}

#[test]
fn a_convolutional_network_in_integers_is_near_its_floats() {
    let network = Network::from_reader(&convolutional(16, Form::Binary)[..]).unwrap();
    let [rounded, exact] = [Precision::Auto, Precision::Exact].map(|precision| {
        outputs_of(
            &network.clone().with_precision(precision),
            "8x11",
            Kernel::default(),
            1,
            "2",
        )
    });
    assert_ne!(rounded, exact);
    assert_near(&rounded, &exact);
}

#[test]
fn only_a_human_style_network_follows_its_profile() {
    let outputs = |shape, profile: &str| {
        outputs_of(
            &load(shape).with_profile(profile.parse().unwrap()),
            "7",
            Kernel::default(),
            1,
            "0",
        )
    };
    assert_eq!(
        outputs(Shape::HUMAN, "rank_5k"),
        outputs(Shape::HUMAN, "rank_5k_5k")
    );
    for other in ["rank_5k_4k", "preaz_5k", "proyear_1950"] {
        assert_ne!(
            outputs(Shape::HUMAN, "rank_5k"),
            outputs(Shape::HUMAN, other)
        );
    }
    assert_eq!(
        outputs(Shape::SMALL, "rank_5k"),
        outputs(Shape::SMALL, "proyear_1950")
    );
    assert_eq!(
        (load(Shape::SMALL).profile(), load(Shape::HUMAN).profile()),
        (None, "rank_9d".parse().ok())
    );
    for bad in [
        "",
        "rank",
        "rank_31k",
        "rank_0d",
        "rank_10d",
        "rank_1k_1k_1k",
        "proyear_2024",
        "rank_é",
    ] {
        assert!(bad.parse::<Profile>().is_err(), "{bad}");
    }
}

#[test]
fn a_bad_transformer_is_refused_with_its_cause() {
    let good = String::from_utf8(Shape::ODD.file(Form::Text)).unwrap();
    for (from, to, cause) in [
        (
            "attention 4 2 6 5",
            "attention 4 3 6 5",
            "3 key heads do not divide 4",
        ),
        ("attention 4 2 6 5", "attention 4 2 7 5", "pairs"),
        ("attention 4 2 6 5", "attention 4 2 6 0", "size of 0"),
        ("attention 4 2 6 5", "attention 4000 2 6 5", "4000 heads"),
        (
            "attention 4 2 6 5",
            "attention 2 2 6 5",
            "24 channels where 12",
        ),
        ("rope 100", "rope -1", "not positive"),
        ("ffn 18 37 1", "ffn 18 37 0", "gate is 0"),
        ("rms 18 1e-6", "rms 18 2", "epsilon of 2"),
        (
            "tip 18 1e-6 0 0",
            "tip 18 1e-6 0 4",
            "group size of a norm is 4",
        ),
        ("5 5 5 5 1", "5 5 5 5 2", "final norm kind is 2"),
        ("policy 2 0", "policy 3 0", "policy channels is 3"),
        ("value 0 0", "value 0 1", "reserved option is 1"),
    ] {
        let message = Network::from_reader(good.replacen(from, to, 1).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = String::from_utf8(convolutional(16, Form::Text)).unwrap();
    let mut corrupt = gzip(good.as_bytes());
    *corrupt.iter_mut().nth_back(5).unwrap() ^= 1;
    let edit = |from: &str, to: &str| good.replacen(from, to, 1).into_bytes();
    for (file, cause) in [
        (Vec::new(), "not a KataGo network"),
        (edit("random 16", "random 7"), "too old"),
        (edit("random 16", "random 18"), "too new"),
        (edit("22 19", "22 18"), "global inputs is 18"),
        (
            edit("0 0 0 0 0 0 0 0 trunk", "2 0 0 0 0 0 0 0 trunk"),
            "metadata encoder is 2",
        ),
        (edit("gpool_block", "other_block"), "block kind"),
        (edit("MISH", "GELU"), "ACTIVATION_GELU"),
        (edit("22 18 1 1", "22 18 2 1"), "dilation is 2"),
        (edit("conv 5 5", "conv 4 4"), "kernel size is 4x4"),
        (
            edit("matrix 19 18\n", "matrix 19 2000000000\n"),
            "size of 2000000000",
        ),
        (edit("matrix 19 18\n", "matrix 19 18\nnan\n"), "NaN"),
        (edit("norm 18", "norm 17"), "17 channels where 18"),
        (good.as_bytes()[..good.len() / 2].to_vec(), "damaged"),
        (gzip(good.as_bytes())[..9000].to_vec(), "ends early"),
        (corrupt, "damaged"),
    ] {
        let message = Network::from_reader(&file[..]).unwrap_err().to_string();
        assert!(
            message.contains(cause) && !message.contains('\n'),
            "{cause}: {message}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_mutated_file_is_refused_or_plays_a_legal_move(
        mut file in prop::sample::select(vec![convolutional(16, Form::Binary), Shape::ODD.file(Form::Binary)]),
        precision in prop::sample::select(vec![Precision::Auto, Precision::Exact]),
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..8),
    ) {
        edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
        if let Ok(network) = Network::from_reader(&file[..]) {
            let mut engine = engine_with(network.with_precision(precision), Kernel::default(), 5);
            prop_assert!(!ask(&mut engine, "kata-genmove_analyze b ownership true").contains("NaN"));
            prop_assert_eq!(engine.game().moves().count(), 1);
        }
    }
}
