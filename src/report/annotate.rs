//! Writes a review's findings into a record, and takes an earlier review's out again.
//!
//! A mistake gets a note in its node's comment, and a variation beside it with the better line:
//!
//! ```text
//! ;B[ee](;W[aa]C[go-gtp: A9 loses about 9.1 points; E3 is better. After A9, Black leads by 8.0.]
//!       (;W[eg]C[go-gtp: after E3, White leads by 1.1.]SUGGESTED[eg,gf];B[gf])
//! ```
//!
//! People go on working in reviewed records, and then have them reviewed again. So a note, a mark
//! or a variation is taken out only if it is still just as it was written. Most notes are known by
//! their wording. What has no fixed wording is listed in a property of its node.

use std::collections::{HashMap, HashSet};

use super::reviewed_record::ReviewedRecord;
use super::solution::fate_sentence;
use super::summary::{fate_after, reason_sentence};
use crate::board::{Color, Move, PointSet};
use crate::review::{Mistake, Review};
use crate::sgf::{Node, NodeId, Record, read_points, sets_stones, write_move, write_points};

/// Every note begins with this.
pub(crate) const SIGNATURE: &str = "go-gtp: ";
/// The notes of the main line. `M` stands for a move, `C` for a colour, `N` for a number and `X`
/// for any word. The second is that of older files.
const MAIN_LINE_PATTERNS: [&str; 3] = [
    "M loses about N points; M is better. After M, C leads by N.",
    "M loses about N points; M is better. Then C leads by N.",
    "reviewed with the network X.",
];
const SUGGESTION_PATTERN: &str = "after M, C leads by N.";
/// A property that repeats each note of its node that fits no pattern.
const NOTED: &str = "NOTED";
/// A property that repeats the points of the review's marks.
const MARKED: &str = "MARKED";
const TRIANGLE: &str = "TR";
/// A point may have only one of these.
const MARKS: [&str; 5] = ["CR", "MA", "SL", "SQ", TRIANGLE];
/// A property of a suggested variation's first node. It lists the variation's points, to tell later
/// whether someone has changed them.
const SUGGESTED: &str = "SUGGESTED";
/// Suggestions in older files lack that property, and have at most this many moves.
const UNLISTED_SUGGESTION_MOVES: usize = 8;

/// `record` must be a copy of the reviewed one.
pub(super) fn add_review(record: &mut Record, reviewed: &ReviewedRecord<'_>) {
    let review = reviewed.review;
    let move_nodes = &reviewed.move_nodes;
    if let Some(network) = reviewed.network() {
        let root = record.node_mut(record.root());
        add_note(root, &format!("reviewed with the network {network}."));
    }

    let parents: HashMap<NodeId, NodeId> =
        record.main_line().skip(1).zip(record.main_line()).collect();
    let listed = review.mistakes.iter();
    for mistake in listed.filter_map(|&index| review.mistake(index)) {
        let id = move_nodes[mistake.index];
        let node = record.node_mut(id);
        add_note(node, &mistake_note(review, mistake));
        if let Some(sentence) = reason_sentence(review, mistake.index) {
            add_note(node, &sentence);
        }
        add_marks(node, review, mistake);

        // A variation starts from the parent node, which has the stones from just before the move
        // only if the move's own node does nothing else to the board.
        let shares_node = move_nodes.iter().filter(|&&other| other == id).count() > 1;
        if shares_node || sets_stones(node) {
            continue;
        }
        if let Some(&parent) = parents.get(&id) {
            add_suggestion(record, parent, review, mistake);
        }
    }
}

/// Adds a paragraph to the node's comment, in such a way that it will be known again.
fn add_note(node: &mut Node, text: &str) {
    let note = format!("{SIGNATURE}{text}");
    // An editor that drops unknown properties leaves the earlier note standing as a person's.
    let comment = node.text("C").unwrap_or_default();
    if comment.lines().any(|line| line == note) {
        return;
    }
    node.append_comment(&note);
    if !fits_any_pattern(&note) {
        node.add(NOTED, text);
    }
}

fn mistake_note(review: &Review, mistake: &Mistake) -> String {
    let played = mistake.played.first();
    let better = mistake.better.first();
    if let Some(fate) = fate_after(review, mistake.index) {
        return format!("{better} is right. {played} is wrong: {fate}");
    }
    let loss = mistake.loss;
    let outcome = standing(mistake.played.black_lead);
    format!("{played} loses about {loss:.1} points; {better} is better. After {played}, {outcome}.")
}

/// Puts a triangle on each stone that the reason speaks of, unless the move has captured it or it
/// has a mark already.
fn add_marks(node: &mut Node, review: &Review, mistake: &Mistake) {
    let Some(reason) = &mistake.reason else {
        return;
    };
    let size = review.settings.size;
    let mut stones: PointSet = reason.stones.iter().copied().collect();
    stones = stones & review.positions[mistake.index + 1].board.occupied();
    for mark in MARKS {
        stones -= read_points(node, mark, size).unwrap_or(PointSet::EMPTY);
    }
    write_points(node, TRIANGLE, stones, size);
    write_points(node, MARKED, stones, size);
}

/// Adds the better line in place of the mistake, as a variation of `parent`.
fn add_suggestion(record: &mut Record, parent: NodeId, review: &Review, mistake: &Mistake) {
    let (mut color, _) = review.moves[mistake.index];
    let points: Vec<String> = mistake
        .better
        .moves
        .iter()
        .map(|&choice| write_move(choice, review.settings.size))
        .collect();

    // If an earlier suggestion of the same move is still there, someone has worked on it.
    let is_already_suggested = record.node(parent).children().iter().any(|&child| {
        let child = record.node(child);
        child.has(SUGGESTED) && child.values(color.letter()).eq(points.first())
    });
    if is_already_suggested {
        return;
    }

    let better = mistake.better.first();
    let note = match review.fate(mistake.index) {
        Some((defender, fate)) => format!("{better} is right: {}", fate_sentence(defender, fate)),
        None => format!("after {better}, {}.", standing(mistake.better.black_lead)),
    };
    let mut last = parent;
    for (step, point) in points.iter().enumerate() {
        last = record.add_child(last);
        let node = record.node_mut(last);
        node.add(color.letter(), point);
        if step == 0 {
            add_note(node, &note);
            node.add(SUGGESTED, &points.join(","));
        }
        color = color.opponent();
    }
}

fn standing(black_lead: f32) -> String {
    let leader = if black_lead >= 0.0 {
        Color::Black
    } else {
        Color::White
    };
    format!("{} leads by {:.1}", leader.title(), black_lead.abs())
}

/// Takes out what an earlier review added to the main line. Whatever a person has changed stays.
pub(crate) fn remove_earlier_review(record: &mut Record) {
    let main_line: Vec<NodeId> = record.main_line().collect();
    for id in main_line {
        let variations = record.node(id).children().iter().skip(1).copied();
        let suggestions: HashSet<NodeId> = variations
            .filter(|&first| is_untouched_suggestion(record, first))
            .collect();
        let node = record.node_mut(id);
        node.remove_children(|child| suggestions.contains(&child));
        remove_notes(node);
        remove_marks(node);
    }
}

fn remove_notes(node: &mut Node) {
    if node.values("C").any(|comment| comment.contains(SIGNATURE)) {
        let written = node.clone();
        node.edit("C", |comment| without_notes(comment, &written));
    }
    if node.has(NOTED) {
        node.remove(NOTED);
    }
}

fn remove_marks(node: &mut Node) {
    let marked: Vec<String> = node.values(MARKED).map(str::to_owned).collect();
    if !marked.is_empty() {
        let is_persons = |point: &str| !marked.iter().any(|own| own == point);
        node.edit(TRIANGLE, |point| {
            is_persons(point).then(|| point.to_owned())
        });
        node.remove(MARKED);
    }
}

/// Whether the variation that starts at `first` is a suggestion just as it was written.
fn is_untouched_suggestion(record: &Record, first: NodeId) -> bool {
    let is_own_note =
        |comment: &str| fits(comment, SUGGESTION_PATTERN) || is_noted(comment, record.node(first));
    if !record.node(first).values("C").any(is_own_note) {
        return false;
    }
    let mut points = Vec::new();
    let mut id = first;
    loop {
        for (name, value) in record.node(id).properties() {
            match name {
                "B" | "W" => points.push(value),
                "C" if id == first && is_own_note(value) => {}
                SUGGESTED | NOTED if id == first => {}
                _ => return false,
            }
        }
        match *record.node(id).children() {
            [] => break,
            [only] => id = only,
            _ => return false,
        }
    }
    match record.node(first).values(SUGGESTED).next() {
        Some(written) => written == points.join(","),
        None => points.len() <= UNLISTED_SUGGESTION_MOVES,
    }
}

/// The comment without its notes, and without the empty line that was put before each. None if it
/// had only notes.
fn without_notes(comment: &str, node: &Node) -> Option<String> {
    let mut kept: Vec<&str> = Vec::new();
    for line in comment.split('\n') {
        let is_note =
            MAIN_LINE_PATTERNS.iter().any(|pattern| fits(line, pattern)) || is_noted(line, node);
        if !is_note {
            kept.push(line);
        } else if kept.last().is_some_and(|last| last.trim().is_empty()) {
            kept.pop();
        }
    }
    (!kept.is_empty()).then(|| kept.join("\n"))
}

/// Whether the line is a note that its node repeats.
fn is_noted(line: &str, node: &Node) -> bool {
    let note = line.strip_prefix(SIGNATURE);
    note.is_some_and(|note| node.values(NOTED).any(|noted| words(noted).eq(words(note))))
}

fn fits_any_pattern(line: &str) -> bool {
    let mut patterns = MAIN_LINE_PATTERNS.into_iter().chain([SUGGESTION_PATTERN]);
    patterns.any(|pattern| fits(line, pattern))
}

fn fits(line: &str, pattern: &str) -> bool {
    let Some(note) = line.strip_prefix(SIGNATURE) else {
        return false;
    };
    let word_fits = |(word, wanted): (&str, &str)| match wanted {
        "M" => word.parse::<Move>().is_ok(),
        "C" => word.parse::<Color>().is_ok(),
        "N" => word.parse::<f32>().is_ok(),
        "X" => true,
        _ => word == wanted,
    };
    words(note).count() == words(pattern).count() && words(note).zip(words(pattern)).all(word_fits)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
        .map(|word| word.trim_end_matches([',', '.', ';']))
}
