//! Adds a review's findings to the record that it was made from.

use super::Review;
use crate::board::Color;
use crate::sgf::{NodeId, Record, write_move};

pub fn annotate(mut record: Record, move_nodes: &[NodeId], review: &Review) -> Record {
    let main_line: Vec<NodeId> = record.main_line().collect();
    for &index in &review.mistakes {
        let (node, (color, played), before) = (move_nodes[index], review.moves[index], &review.positions[index]);
        let (better, loss) = (before.best(), review.loss(index));
        let comment = format!(
            "go-gtp: {played} loses about {loss:.1} points; {better} is better. Then {}.",
            standing(review.positions[index + 1].lead)
        );
        record.node_mut(node).append_comment(&comment);

        // A variation branches off before the move, which needs a node there that has the same stones.
        let has_setup = ["AB", "AW", "AE"].into_iter().any(|name| record.node(node).has(name));
        let is_alone = move_nodes.iter().filter(|&&other| other == node).count() == 1;
        let Some(mut parent) =
            main_line.windows(2).find(|pair| pair[1] == node).map(|pair| pair[0]).filter(|_| is_alone && !has_setup)
        else {
            continue;
        };
        for (step, (&choice, color)) in
            before.variation.iter().zip([color, color.opponent()].into_iter().cycle()).enumerate()
        {
            parent = record.add_child(parent);
            record.node_mut(parent).add(color.letter(), &write_move(choice, before.board.size()));
            if step == 0 {
                record.node_mut(parent).append_comment(&format!("go-gtp: after {better}, {}.", standing(before.lead)));
            }
        }
    }
    record
}

fn standing(lead: f32) -> String {
    format!("{} leads by {:.1}", if lead >= 0.0 { Color::Black } else { Color::White }.title(), lead.abs())
}
