//! The forward pass: runs a plan on a batch of boards.

use std::mem;

use super::features::Features;
use super::kernels::{Buffer, Epilogue, Finish, GROUP, Kernel, Matmul, Norm, Pool, Residual, Winograd, padded};
use super::plan::{DenseStep, Layer, Plan, PooledStep, Step, Stream};
use super::stem::StemScratch;
use crate::board::Size;

/// The logits of one board. Each point, and the pass, has a row of [`GROUP`] channels.
pub(super) struct Logits<'a> {
    pub points: &'a [f32],
    pub pass: &'a [f32],
    pub outcome: &'a [f32],
    pub score: &'a [f32],
    pub ownership: &'a [f32],
}

/// The memory of one thread's forward passes. It stops growing after the first batch of each size.
#[derive(Default)]
pub(super) struct Workspace {
    stem: StemScratch,
    scratch: Scratch,
    streams: Vec<Buffer>,
    current: Buffer,
    next: Buffer,
    hidden: Buffer,
    points: Buffer,
    pass: Buffer,
    outcome: Buffer,
    score: Buffer,
    ownership: Buffer,
}

#[derive(Default)]
struct Scratch {
    product: Buffer,
    windows: Buffer,
    raw: Buffer,
    to_pool: Buffer,
    statistics: Buffer,
    /// The three runs of the latest pooling, for each board.
    pooled: Vec<f32>,
    offsets: Buffer,
}

#[derive(Clone, Copy)]
struct Batch {
    kernel: Kernel,
    size: Size,
    boards: usize,
}

#[derive(Clone, Copy)]
enum ThirdRun {
    Maximum,
    Quadratic,
}

impl Workspace {
    /// All the boards must be of one size.
    pub fn run(&mut self, kernel: Kernel, plan: &Plan, boards: &[Features]) -> impl Iterator<Item = Logits<'_>> {
        let batch = Batch { kernel, size: boards[0].size, boards: boards.len() };
        self.run_stem(batch, plan, boards);
        for step in &plan.trunk {
            self.run_step(batch, step);
        }
        self.run_value_head(batch, plan);
        self.run_policy_head(batch, plan);
        let (per_board, done) = (batch.area() * GROUP, &*self);
        (0..boards.len()).map(move |board| Logits {
            points: &done.points[board * per_board..][..per_board],
            pass: &done.pass[board * GROUP..][..GROUP],
            outcome: &done.outcome[board * GROUP..][..GROUP],
            score: &done.score[board * GROUP..][..GROUP],
            ownership: &done.ownership[board * per_board..][..per_board],
        })
    }

    fn run_stem(&mut self, batch: Batch, plan: &Plan, boards: &[Features]) {
        let (norm, rows) = (&plan.stem_norm, batch.area());
        let (width, per_board) = (norm.width(), rows * norm.width());
        let streams = stream(&mut self.streams, 0, batch.boards * per_board).chunks_exact_mut(per_board);
        let outputs = self.current.sized(batch.boards * per_board).chunks_exact_mut(per_board);
        for ((features, stream), output) in boards.iter().zip(streams).zip(outputs) {
            let (input, offset) = (self.scratch.raw.sized(per_board), self.scratch.offsets.sized(width));
            plan.stem.run(batch.kernel, features, &mut self.stem, input, offset);
            let epilogue = Epilogue { residual: Residual::Start(stream), norm, output };
            batch.kernel.run(Finish { input, input_stride: width, rows, offset: Some(offset), epilogue });
        }
    }

    fn run_step(&mut self, batch: Batch, step: &Step) {
        match step {
            Step::Conv { layer, stream: effect, norm } => {
                let len = batch.rows() * norm.width();
                let residual = match *effect {
                    Stream::Untouched => Residual::None,
                    Stream::Start(depth) => Residual::Start(stream(&mut self.streams, depth, len)),
                    Stream::Add(depth) => Residual::Add(stream(&mut self.streams, depth, len)),
                };
                let epilogue = Epilogue { residual, norm, output: self.next.sized(len) };
                batch.convolve(layer, &self.current, &mut self.scratch, epilogue);
            }
            Step::Pooled(step) => batch.convolve_pooled(step, &self.current, &mut self.scratch, &mut self.next),
        }
        mem::swap(&mut self.current, &mut self.next);
    }

    fn run_value_head(&mut self, batch: Batch, plan: &Plan) {
        let scratch = &mut self.scratch;
        batch.convolve(&plan.value, &self.current, scratch, batch.plain(&plan.value_norm, &mut self.next));
        batch.convolve(&plan.ownership, &self.next, scratch, batch.plain(&plan.raw_group, &mut self.ownership));
        let Scratch { statistics, pooled, product, .. } = scratch;
        batch.pool(&self.next, plan.value_channels, ThirdRun::Quadratic, statistics, pooled);
        let hidden = batch.dense(&plan.value_hidden, pooled, product, &mut self.hidden);
        batch.dense(&plan.outcome, hidden, product, &mut self.outcome);
        batch.dense(&plan.score, hidden, product, &mut self.score);
    }

    fn run_policy_head(&mut self, batch: Batch, plan: &Plan) {
        let scratch = &mut self.scratch;
        batch.convolve_pooled(&plan.policy, &self.current, scratch, &mut self.next);
        batch.convolve(&plan.policy_points, &self.next, scratch, batch.plain(&plan.raw_group, &mut self.points));
        let Scratch { pooled, product, .. } = scratch;
        let input =
            plan.pass_hidden.as_ref().map_or(&pooled[..], |step| batch.dense(step, pooled, product, &mut self.hidden));
        batch.dense(&plan.pass, input, product, &mut self.pass);
    }
}

fn stream(streams: &mut Vec<Buffer>, depth: usize, len: usize) -> &mut [f32] {
    streams.resize_with(streams.len().max(depth + 1), Buffer::default);
    streams[depth].sized(len)
}

impl Batch {
    fn area(self) -> usize {
        self.size.area()
    }

    fn rows(self) -> usize {
        self.boards * self.area()
    }

    fn plain<'a>(self, norm: &'a Norm, output: &'a mut Buffer) -> Epilogue<'a> {
        Epilogue { residual: Residual::None, norm, output: output.sized(self.rows() * norm.width()) }
    }

    fn convolve(self, layer: &Layer, input: &[f32], scratch: &mut Scratch, epilogue: Epilogue<'_>) {
        let Self { kernel, size, boards } = self;
        match *layer {
            Layer::Winograd(ref weights) => {
                Winograd { input, size, boards, weights, scratch: &mut scratch.product, epilogue }.run(kernel);
            }
            Layer::Direct { height, width, inputs, ref weights } => {
                let (input, input_stride) = match height * width {
                    1 => (input, padded(inputs)),
                    taps => (self.gather(input, inputs, (height, width), &mut scratch.windows), taps * inputs),
                };
                let product = scratch.product.sized(self.rows() * weights.outputs());
                kernel.run(Matmul { input, input_stride, weights, output: product });
                let input_stride = weights.outputs();
                kernel.run(Finish { input: product, input_stride, rows: self.rows(), offset: None, epilogue });
            }
        }
    }

    /// Lays each point's window out as one row. Only kernel sizes that no published network has come this way.
    fn gather<'a>(
        self,
        input: &[f32],
        inputs: usize,
        (height, width): (usize, usize),
        windows: &'a mut Buffer,
    ) -> &'a [f32] {
        let (across, down, taps) = (self.size.width(), self.size.height(), height * width);
        let windows = windows.sized(self.rows() * taps * inputs);
        for (index, cell) in windows.chunks_exact_mut(inputs).enumerate() {
            let (row, tap) = (index / taps, index % taps);
            let y = (row / across % down + tap / width).wrapping_sub(height / 2);
            let x = (row % across + tap % width).wrapping_sub(width / 2);
            if y < down && x < across {
                cell.copy_from_slice(&input[(row - row % self.area() + y * across + x) * padded(inputs)..][..inputs]);
            } else {
                cell.fill(0.0);
            }
        }
        windows
    }

    fn convolve_pooled(self, step: &PooledStep, input: &[f32], scratch: &mut Scratch, output: &mut Buffer) {
        let (input_stride, regular, area) = (step.raw.width(), step.norm.width(), self.area());
        let mut raw = mem::take(&mut scratch.raw);
        self.convolve(&step.layer, input, scratch, self.plain(&step.raw, &mut raw));

        let epilogue = self.plain(&step.pool_norm, &mut scratch.to_pool);
        self.kernel.run(Finish { input: &raw[regular..], input_stride, rows: self.rows(), offset: None, epilogue });
        self.pool(
            &scratch.to_pool,
            step.pool_channels,
            ThirdRun::Maximum,
            &mut scratch.statistics,
            &mut scratch.pooled,
        );
        let offsets = scratch.offsets.sized(self.boards * regular);
        let pooled = &scratch.pooled;
        self.kernel.run(Matmul {
            input: pooled,
            input_stride: 3 * step.pool_channels,
            weights: &step.bias,
            output: offsets,
        });

        let outputs = output.sized(self.rows() * regular).chunks_exact_mut(area * regular);
        for ((input, offset), output) in raw.chunks(area * input_stride).zip(offsets.chunks(regular)).zip(outputs) {
            let epilogue = Epilogue { residual: Residual::None, norm: &step.norm, output };
            self.kernel.run(Finish { input, input_stride, rows: area, offset: Some(offset), epilogue });
        }
        scratch.raw = raw;
    }

    fn pool(self, input: &[f32], channels: usize, third: ThirdRun, statistics: &mut Buffer, pooled: &mut Vec<f32>) {
        let (width, size_term) = (padded(channels), (self.size.sqrt_area() - 14.0) / 10.0);
        let (sums, maxima) = statistics.sized(2 * width).split_at_mut(width);
        pooled.clear();
        for input in input.chunks(self.area() * width).take(self.boards) {
            self.kernel.run(Pool { input, sums, maxima });
            let means = |factor: f32| sums[..channels].iter().map(move |sum| sum / self.area() as f32 * factor);
            pooled.extend(means(1.0).chain(means(size_term)));
            match third {
                ThirdRun::Maximum => pooled.extend(&maxima[..channels]),
                ThirdRun::Quadratic => pooled.extend(means(size_term * size_term - 0.1)),
            }
        }
    }

    /// `input` holds one row for each board.
    fn dense<'a>(self, step: &DenseStep, input: &[f32], product: &mut Buffer, output: &'a mut Buffer) -> &'a [f32] {
        let (DenseStep { weights, norm }, rows) = (step, self.boards);
        let (product, output) = (product.sized(rows * norm.width()), output.sized(rows * norm.width()));
        self.kernel.run(Matmul { input, input_stride: input.len() / rows, weights, output: product });
        let epilogue = Epilogue { residual: Residual::None, norm, output };
        self.kernel.run(Finish { input: product, input_stride: norm.width(), rows, offset: None, epilogue });
        output
    }
}
