//! A search: it grows its tree a batch of playouts at a time, and can be left and taken up again
//! between batches.

use std::sync::Arc;

use super::backup::Backup;
use super::ending_bonus::ending_penalty;
use super::evaluation::{Evaluation, Request};
use super::human::Guide;
use super::mirror::MirrorPlan;
use super::options::SearchOptions;
use super::priors;
use super::report::Report;
use super::reuse;
use super::root::RootMoves;
use super::select::{Step, select};
use super::tree::{Edge, Node, NodeId, ROOT, Tree};
use super::utility::UtilityFunction;
use super::value_bias::BiasEntry;
use crate::board::{Move, mix};
use crate::net::Position;

/// A search ends with the batch that takes its tree to this size.
const MAX_TREE_BYTES: usize = 200 << 20;
/// A node with its edge, its bias bucket and its evaluation, and room for what the allocator adds.
/// The ownership takes another byte for each point.
pub(super) const NODE_BYTES: usize = 720;
/// A weight is an `f32`, which stops growing by single visits not far beyond this.
const MAX_VISITS: u32 = 1 << 23;
/// Room for the path of nearly any playout, in nodes.
const USUAL_PATH_LENGTH: usize = 16;

pub(crate) struct Search {
    position: Position,
    options: SearchOptions,
    /// As the network gave it, under any temperature and noise. The root node has a copy with only
    /// the moves to be searched.
    root_evaluation: Arc<Evaluation>,
    root_moves: RootMoves,
    mirror_plan: Option<MirrorPlan>,
    tree: Tree,
    max_tree_bytes: usize,
    utility: UtilityFunction,
    backup: Backup,
    /// The playouts whose requests have been handed out.
    waiting: Vec<Playout>,
    /// The finished playouts that the root does not count as visits.
    weightless_playouts: u32,
}

struct Playout {
    /// From the root to the leaf.
    path: Vec<NodeId>,
    /// The depth of the node that the last weightless step led to; 0 if there was none.
    counted_from: usize,
}

/// Where a descent ends.
enum Leaf {
    /// At a new node, whose position the network must evaluate.
    New(Box<Position>),
    /// At the end of the game, whose value is known.
    Terminal,
    /// At a node that an earlier playout of this batch is waiting for.
    Collision,
}

impl Search {
    /// `evaluation` answers [`SearchOptions::root_requests`]. If an `earlier` search reached this
    /// position, its subtree is taken over.
    pub fn new(
        position: Position,
        options: SearchOptions,
        mut evaluation: Arc<Evaluation>,
        earlier: Option<Self>,
    ) -> Self {
        let mover = position.mover();
        let shaped =
            priors::shaped_for_root(&evaluation.moves, &position, &options.params, options.seed);
        if let Some(moves) = shaped {
            Arc::make_mut(&mut evaluation).moves = moves;
        }
        let inherited = earlier
            .filter(|earlier| options.can_inherit_from(&earlier.options))
            .and_then(|earlier| reuse::subtree_at(earlier.tree, earlier.position, &position));
        let expected_black_score = match &inherited {
            Some(tree) => tree[ROOT].means.score,
            None => mover.sign() * evaluation.values.score_mean,
        };
        let mut search = Self {
            root_evaluation: evaluation,
            root_moves: RootMoves::new(&position, &options),
            mirror_plan: MirrorPlan::of(&position, &options),
            tree: inherited.unwrap_or_else(|| Tree::new(mover)),
            max_tree_bytes: MAX_TREE_BYTES,
            utility: UtilityFunction::new(position.size(), expected_black_score, &options.params),
            backup: Backup::default(),
            waiting: Vec::new(),
            weightless_playouts: 0,
            position,
            options,
        };
        reuse::drop_mirrored_moves(&mut search.tree, &search.root_moves);
        search.install_root();
        search.recompute_all();
        search
    }

    /// Gives the root node its evaluation, with the moves to be searched in their order.
    fn install_root(&mut self) {
        let mover = self.position.mover();
        let mut evaluation = self.options.restrict(&self.root_evaluation, mover, 0);
        if let Some(plan) = &self.mirror_plan {
            plan.promote(&mut evaluation.moves);
        }
        let inherited_edges = &self.tree[ROOT].edges;
        let tried: Vec<Move> = inherited_edges.iter().map(|edge| edge.choice).collect();
        let mut moves = self.root_moves.order(&tried, &evaluation);
        if self.options.weighs_pass {
            self.root_moves.compel_pass(&mut moves, tried.len());
        }
        evaluation.moves = moves.as_slice().into();
        if let Some(human) = &mut evaluation.human {
            human.moves = self.root_moves.fold(&moves, human).into();
        }
        self.set_evaluation(ROOT, Arc::new(evaluation));

        // Inherited edges were made below a root, with other priors and no ending bonus.
        for (index, &(choice, prior)) in moves[..tried.len()].iter().enumerate() {
            let root_bonus = self.root_bonus(choice);
            let edge = &mut self.tree[ROOT].edges[index];
            edge.prior = prior;
            edge.root_bonus = root_bonus;
        }
    }

    /// Values every node, from the leaves up. An inherited tree needs it, because each search has a
    /// utility function and a bias table of its own.
    fn recompute_all(&mut self) {
        for id in (0..self.tree.len()).rev() {
            if let Some(evaluation) = self.tree[id].evaluation.take() {
                self.set_evaluation(id, evaluation);
            }
            if let Some(entry) = &mut self.tree[id].bias {
                entry.forget_contribution();
            }
            self.backup
                .recompute(&mut self.tree, id, &self.options.params);
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn options(&self) -> &SearchOptions {
        &self.options
    }

    /// The network's view of the root before any search, with all its moves.
    pub fn root_evaluation(&self) -> &Evaluation {
        &self.root_evaluation
    }

    pub fn report(&self) -> Report<'_> {
        let human = self.options.human.as_ref().map(|style| &style.params);
        Report {
            tree: &self.tree,
            root_moves: &self.root_moves,
            size: self.position.size(),
            params: &self.options.params,
            human: human.filter(|params| params.move_share > 0.0),
        }
    }

    /// The root's own evaluation, any inherited visits and weightless playouts count.
    pub fn visits(&self) -> u32 {
        self.tree[ROOT].visits + self.weightless_playouts
    }

    /// About how much memory the tree takes.
    pub fn bytes(&self) -> usize {
        let networks = 1 + usize::from(self.options.human_below_root().is_some());
        self.tree.len() * networks * (NODE_BYTES + self.position.size().area())
    }

    /// Whether the tree has reached its limit on memory, or its counters theirs.
    pub fn is_full(&self) -> bool {
        self.bytes() >= self.max_tree_bytes || self.visits() >= MAX_VISITS
    }

    #[cfg(test)]
    pub(super) fn set_max_tree_bytes(&mut self, bytes: usize) {
        self.max_tree_bytes = bytes;
    }

    /// Has at least this many moves tried at the root, if there are as many.
    pub fn widen(&mut self, moves: usize) {
        let available = self.tree[ROOT].moves().len();
        self.root_moves.compulsory = self.root_moves.compulsory.max(moves).min(available);
    }

    /// The playouts of the next batch, if no limit is near.
    pub(super) fn batch_size(&self) -> u32 {
        self.options.params.batch_size(self.visits())
    }

    /// Starts at least one playout and at most `playouts`, and returns the requests of those that
    /// need the network. [`Self::receive`] must follow.
    pub(super) fn gather(&mut self, playouts: u32) -> Vec<Request> {
        let mut requests = Vec::new();
        for _ in 0..playouts {
            let mut playout = Playout {
                path: Vec::with_capacity(USUAL_PATH_LENGTH),
                counted_from: 0,
            };
            match self.descend(&mut playout) {
                // Nothing has changed, so every further descent would end there too.
                Leaf::Collision => break,
                Leaf::Terminal => self.back_up(&playout),
                Leaf::New(position) => {
                    for &id in &playout.path {
                        self.tree[id].in_flight += 1;
                    }
                    let depth = playout.path.len() - 1;
                    requests.extend(self.options.leaf_requests(*position, depth));
                    self.waiting.push(playout);
                }
            }
        }
        requests
    }

    /// Takes one evaluation for each request that was handed out, in order, and leaves the rest.
    pub(super) fn receive(&mut self, evaluations: &mut impl Iterator<Item = Arc<Evaluation>>) {
        let mut next = || evaluations.next().expect("every request is answered");
        for playout in std::mem::take(&mut self.waiting) {
            let depth = playout.path.len() - 1;
            let leaf = playout.path[depth];
            let mover = self.tree[leaf].mover;
            let mut evaluation = next();
            if let Some(style) = self.options.human_below_root() {
                evaluation = Arc::new(style.join(&evaluation, &next(), mover));
            }
            if self.options.restricts(mover, depth) {
                evaluation = Arc::new(self.options.restrict(&evaluation, mover, depth));
            }
            self.set_evaluation(leaf, evaluation);
            for &id in &playout.path {
                self.tree[id].in_flight -= 1;
            }
            self.back_up(&playout);
        }
    }

    /// Walks down from the root, and lists in the playout's path the nodes passed, the leaf last.
    fn descend(&mut self, playout: &mut Playout) -> Leaf {
        let mut position = Box::new(self.position.clone());
        let mut id = ROOT;
        loop {
            let depth = playout.path.len();
            playout.path.push(id);
            let node = &self.tree[id];
            if node.evaluation.is_none() {
                return Leaf::Collision;
            }
            if node.is_terminal {
                return Leaf::Terminal;
            }
            let step = if id == ROOT && node.edges.len() < self.root_moves.compulsory {
                Step::Expand
            } else {
                let guide = self.guide(depth);
                if guide == Guide::Weightless {
                    playout.counted_from = depth + 1;
                }
                select(&self.tree, id, guide, &self.options)
            };
            match step {
                Step::Follow(edge) => {
                    position.play(edge.choice);
                    id = edge.child;
                    continue;
                }
                Step::Expand => {}
                Step::ExpandOutOfTurn(choice) => self.tree[id].try_next(choice),
            }
            let child = self.expand(id, &mut position);
            playout.path.push(child);
            return self.new_leaf(child, position);
        }
    }

    /// The policy that the playout being started goes by at this depth.
    fn guide(&self, depth: usize) -> Guide {
        let Some(style) = &self.options.human else {
            return Guide::Engine;
        };
        let playout_number = self.visits() + self.tree[ROOT].in_flight;
        let playout_seed = mix(self.options.seed, playout_number.into());
        style.params.guide(depth, mix(!playout_seed, depth as u64))
    }

    /// Adds a node for the parent's next untried move, and plays that move in `position`.
    fn expand(&mut self, parent: NodeId, position: &mut Position) -> NodeId {
        let (choice, prior) = self.tree[parent]
            .next_untried()
            .expect("a node is expanded only while it has an untried move");
        let bias = BiasEntry::new(position, choice);

        // Area rules count a stopped game as it stands, dead stones and all. Where those may yet be
        // lifted by agreement, that count is not the result, and the search goes on past the pass.
        let may_play_on = choice == Move::Pass
            && !position.rules.counts_territory()
            && (parent == ROOT || position.pass_would_be_friendly());
        position.play(choice);

        let child = self.tree.add(Node {
            is_terminal: position.is_stopped() && !may_play_on,
            bias,
            ..Node::new(position.mover())
        });
        let root_bonus = if parent == ROOT {
            self.root_bonus(choice)
        } else {
            0.0
        };
        self.tree[parent].add_edge(Edge {
            choice,
            prior,
            root_bonus,
            child,
        });
        child
    }

    /// A game that ends under area rules is counted at once. All else is for the network, even the
    /// end under territory rules, which cannot be counted without judging the stones.
    fn new_leaf(&mut self, id: NodeId, position: Box<Position>) -> Leaf {
        if !self.tree[id].is_terminal || position.rules.counts_territory() {
            return Leaf::New(position);
        }
        let draw = self.options.params.draw_equivalent_wins_for_white;
        let count = Evaluation::of_final_area(&position, &self.root_evaluation, draw);
        self.set_evaluation(id, Arc::new(count));
        Leaf::Terminal
    }

    fn back_up(&mut self, playout: &Playout) {
        let Playout { path, counted_from } = playout;
        self.weightless_playouts += u32::from(*counted_from > 0);
        self.backup
            .visit(&mut self.tree, path, *counted_from, &self.options.params);
    }

    /// Whether the move is a step towards breaking the opponent's mirror Go.
    pub fn is_mirror_breaker(&self, choice: Move) -> bool {
        let plan = self.mirror_plan.as_ref();
        plan.is_some_and(|plan| plan.is_breaker(choice))
    }

    /// A root move's ending penalty, turned from points into utility, or its bonus for breaking a
    /// mirror.
    fn root_bonus(&self, choice: Move) -> f32 {
        if let Some(plan) = &self.mirror_plan
            && plan.is_breaker(choice)
        {
            return plan.bonus;
        }
        let params = &self.options.params;
        let points = ending_penalty(&self.position, &self.root_evaluation, choice, params);
        -points * self.utility.per_point(self.tree[ROOT].own.means.score)
    }

    fn set_evaluation(&mut self, id: NodeId, evaluation: Arc<Evaluation>) {
        let params = &self.options.params;
        let node = &mut self.tree[id];
        node.own = self.utility.sample(&evaluation.values, node.mover, params);
        // Where every move is barred the position keeps its own value. A forced pass would spoil it.
        node.is_terminal |= evaluation.moves.is_empty();
        node.evaluation = Some(evaluation);
    }
}
