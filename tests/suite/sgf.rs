use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};
use go_gtp::board::Color::{Black, White};
use go_gtp::game::{Game, Rules, Settings};
use go_gtp::sgf::{NodeId, Record, SgfError};
use proptest::prelude::*;

use crate::helpers::{points, seeded};

fn load(bytes: impl AsRef<[u8]>) -> Result<Game, SgfError> {
    Record::parse(bytes.as_ref())?.to_game(Settings::default())
}

fn moves(bytes: impl AsRef<[u8]>) -> String {
    load(bytes).unwrap().moves().map(|(_, choice)| choice.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn loose_syntax_gives_the_same_main_line() {
    for text in [
        "(;SZ[9];B[ee];W[];B[cc])",
        "Round 2 (final) :(; see [1]\r\n(;SZ[9]\r\n;B[ee];W[tt];B[cc])\r\nThanks (all) (;C[",
        "(SiZe[9]Black[ee](White[](;B[cc])(;B[aa]))(;W[bb]))(;SZ[13];B[aa])",
        "(;B[ee]SZ[9:9];W[] junk ;B [cc]",
        "(;SZ[9]C[ann [5k]: Hi (sorry); ok];B[ee]C[\\\\];W[]C[\\];B[aa\\]];B[cc])",
    ] {
        assert_eq!(moves(text), "E5 pass C7", "{text}");
    }
}

#[test]
fn text_is_decoded_before_it_is_parsed() {
    // Each comment ends in a character whose second byte is a backslash, or that is a lead byte elsewhere.
    for (encoding, comment) in [
        (SHIFT_JIS, "これは発表"),
        (GBK, "这是一盘好棋淺"),
        (BIG5, "這是一盤好棋的成功"),
        (WINDOWS_1252, "très réussi, René"),
    ] {
        for label in [encoding.name(), "UTF-8", "ISO-8859-1", ""] {
            let bytes = encoding.encode(&format!("(;SZ[9]C[{comment}];B[ee]CA[{label}];W[cc])")).0.into_owned();
            assert_eq!(moves(&bytes), "E5 C7", "{} labelled {label}", encoding.name());
            let record = Record::parse(&bytes).unwrap();
            assert!(label != encoding.name() || record.node(record.root()).text("C").unwrap() == comment);
        }
    }
    assert_eq!(moves(b"(;CA[UTF-8]SZ[9]PB[\xe5\xa4\xa9\xe4\xb8];B[ee])"), "E5");
    assert_eq!(moves("\u{feff}(;SZ[9];B[ee])".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "E5");
}

#[test]
fn komi_is_read_as_servers_write_it() {
    for (header, komi) in [
        ("KM[375]", 7.5),
        ("KM[650]", 6.5),
        ("KM[3.75]", 7.5),
        ("KM[-1.5]", -1.5),
        ("KM[5,5]", 5.5),
        ("KM[]", 6.5),
        ("KM[0]", 0.0),
        ("KM[0]AP[foxwq]", 6.5),
        ("KM[nan]", 6.5),
    ] {
        assert_eq!(f64::from(load(format!("(;{header})")).unwrap().settings().komi), komi, "{header}");
    }
    assert_eq!(load("(;RU[NZ])").unwrap().settings().rules, Rules::NewZealand);
}

#[test]
fn setup_replaces_what_is_on_the_point_in_any_node() {
    let game = load("(;SZ[5]AB[aa:bb];W[ee];AW[aa]AE[ee][ba])").unwrap();
    assert_eq!(
        (game.board().stones(Black).collect(), game.board().stones(White).collect()),
        (points("A4 B4"), points("A5"))
    );
}

#[test]
fn a_record_may_retake_a_ko_at_once() {
    assert_eq!(moves("(;SZ[3]AB[ca][bb]AW[ba][ab];B[aa];W[ba])"), "A3 B3");
}

#[test]
fn a_refusal_names_the_cause_and_the_move() {
    for (text, message) in [
        ("a plain (text) file", "no game in the file"),
        ("(;SZ[13:9])", "the board is not square: SZ[13:9]"),
        ("(;SZ[26])", "SZ[26] is not a board size from 2 to 25"),
        ("(;SZ[9];B[aa];W[aa])", "move 2, W[aa]: A9 is occupied"),
        ("(;SZ[9];B[ab];B[ba];W[aa])", "move 3, W[aa]: A9 would have no liberties"),
        ("(;SZ[9];B[jj])", "move 1, B[jj]: the point is off the board"),
        ("(;SZ[9];B[a", "the file ends inside a value of B"),
    ] {
        assert_eq!(load(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn territory_marks_from_a_server_are_the_agreed_marks() {
    let game = load("(;SZ[5]KM[0.5]RE[B+6.5]AB[ca:ce]AW[da:de][aa];B[];W[]TB[aa:be]TW[ea:ee])").unwrap();
    assert_eq!(
        (game.marking().unwrap().dead_points(), game.result().unwrap().short_form().as_str()),
        (points("A5"), "B+5.5")
    );
}

#[test]
fn depth_needs_no_stack_and_the_limits_are_clear() {
    let deep = Record::parse("(;C[a]".repeat(200_000).as_bytes()).unwrap();
    assert_eq!(Record::parse(deep.to_string().as_bytes()).unwrap().main_line().count(), 200_000);
    assert!(matches!(Record::parse("(;".repeat(1_000_001).as_bytes()), Err(SgfError::TooManyNodes)));
    assert!(matches!(Record::from_reader(std::io::repeat(b' ')), Err(SgfError::TooLarge)));
}

/// Every node's depth and values, in the order of the file.
fn contents(record: &Record) -> Vec<(usize, Vec<(&str, &str)>)> {
    let (mut pending, mut nodes): (Vec<(usize, NodeId)>, _) =
        (record.games().iter().map(|&root| (0, root)).collect(), Vec::new());
    while let Some((depth, id)) = pending.pop() {
        let mut values: Vec<_> = record.node(id).properties().filter(|value| value.0 != "CA").collect();
        values.sort_by_key(|value| value.0);
        nodes.push((depth, values));
        pending.extend(record.node(id).children().iter().map(|&child| (depth + 1, child)));
    }
    nodes
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn whatever_is_read_is_written_whole(text in r"\(;SZ\[5\](;[BW]\[[a-f]{2}\]|A[BWE]\[[a-e]{2}(:[a-e]{2})?\]|XY\[[a\\:\[\n]{0,3}\]|[();\[\]\\ aB]|\PC){0,30}") {
        if let Ok(record) = Record::parse(text.as_bytes()) {
            let again = Record::parse(record.to_string().as_bytes()).unwrap();
            prop_assert_eq!(contents(&again), contents(&record));
            prop_assert_eq!(again.to_game(Settings::default()).ok().map(|game| game.board().clone()), load(&text).ok().map(|game| game.board().clone()));
        }
    }

    #[test]
    fn any_bytes_in_a_comment_leave_the_moves_before_it(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        if let Ok(game) = load([b"(;SZ[9];B[ee];C[", &bytes[..], b"])"].concat()) {
            prop_assert_eq!(game.moves().next(), Some((Black, "E5".parse().unwrap())));
        }
    }

    #[test]
    fn any_text_stays_text(text in r"(\PC|[\]\[\\;()\n]){0,20}") {
        let mut record = Record::from_game(&Game::default());
        record.node_mut(record.root()).add("GN", &text);
        let again = Record::parse(record.to_string().as_bytes()).unwrap();
        prop_assert_eq!((again.node(again.root()).text("GN"), again.main_line().count()), (Some(text), 1));
    }
}
