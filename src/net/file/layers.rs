//! The single layers of a network file.

use super::tokens::Tokens;
use super::{Result, unsupported};
use crate::net::kernels::{Activation, Norm, padded};

const MAX_KERNEL: usize = 9;
pub(super) const TRANSFORMER: &str = "it is a transformer-era network; use a convolutional one";

/// A convolution without bias; a matrix is one of 1×1.
pub(in crate::net) struct Conv {
    pub height: usize,
    pub width: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// `[y][x][input][output]`
    pub weights: Vec<f32>,
}

/// A matrix, then a bias and an activation.
pub(in crate::net) struct Dense {
    pub matrix: Conv,
    pub norm: Norm,
}

impl Tokens<'_> {
    pub fn conv(&mut self, inputs: usize) -> Result<Conv> {
        let name = self.name()?;
        let (height, width, inputs, outputs) = (self.size()?, self.size()?, self.width(inputs)?, self.size()?);
        if [height, width].iter().any(|&side| side % 2 == 0 || side > MAX_KERNEL) {
            return unsupported(format!("the kernel size is {height}x{width} in {name:?}"));
        }
        self.require("the dilation", 1)?;
        self.require("the dilation", 1)?;
        self.weights(height, width, inputs, outputs)
    }

    pub fn matrix(&mut self, inputs: usize) -> Result<Conv> {
        self.name()?;
        let (inputs, outputs) = (self.width(inputs)?, self.size()?);
        self.weights(1, 1, inputs, outputs)
    }

    fn weights(&mut self, height: usize, width: usize, inputs: usize, outputs: usize) -> Result<Conv> {
        self.reserve((height * width * inputs).saturating_mul(padded(outputs)))?;
        let mut weights = self.floats(height * width * inputs * outputs)?;
        // Dead channels hold weights so small that their products are subnormal, and a hundred times slower.
        weights.iter_mut().for_each(|weight| *weight = if weight.abs() < 1e-12 { 0.0 } else { *weight });
        Ok(Conv { height, width, inputs, outputs, weights })
    }

    /// A normalisation and the activation after it.
    pub fn norm(&mut self, channels: usize, version: u32) -> Result<Norm> {
        self.name()?;
        self.width(channels)?;
        let (epsilon, has_scale, has_bias) = (self.positive()?, self.flag()?, self.flag()?);
        let (mean, variance) = (self.floats(channels)?, self.floats(channels)?);
        let mut scale = if has_scale { self.floats(channels)? } else { vec![1.0; channels] };
        let mut bias = if has_bias { self.floats(channels)? } else { vec![0.0; channels] };
        for channel in 0..channels {
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            bias[channel] -= scale[channel] * mean[channel];
        }
        if !scale.iter().chain(&bias).all(|value| value.is_finite()) {
            return self.damaged("a variance is negative or a scale overflows");
        }
        scale.iter_mut().chain(&mut bias).filter(|value| value.abs() < 1e-12).for_each(|value| *value = 0.0);
        Ok(Norm::new(scale, bias, self.activation(version)?))
    }

    /// A matrix and a bias, and an activation too if the file's version is given.
    pub fn dense(&mut self, inputs: usize, activated: Option<u32>) -> Result<Dense> {
        let matrix = self.matrix(inputs)?;
        self.name()?;
        let outputs = self.width(matrix.outputs)?;
        let bias = self.floats(outputs)?;
        let activation = activated.map_or(Ok(Activation::Identity), |version| self.activation(version))?;
        Ok(Dense { matrix, norm: Norm::new(vec![1.0; outputs], bias, activation) })
    }

    fn activation(&mut self, version: u32) -> Result<Activation> {
        let name = self.name()?;
        if version < 11 {
            return Ok(Activation::Relu);
        }
        match self.word()?.as_str() {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => unsupported(TRANSFORMER),
            other => unsupported(format!("the activation is {other:.40?} in {name:?}")),
        }
    }
}

impl Conv {
    /// This convolution's outputs and then those of `other`, each padded to whole groups.
    pub(super) fn beside(&self, other: &Self) -> Result<Self> {
        if (self.height, self.width) != (other.height, other.width) {
            return unsupported("a pooling layer has another kernel size than the layer beside it");
        }
        let outputs = padded(self.outputs) + padded(other.outputs);
        let mut weights = vec![0.0; self.height * self.width * self.inputs * outputs];
        let rows = self.weights.chunks_exact(self.outputs).zip(other.weights.chunks_exact(other.outputs));
        for (row, (left, right)) in weights.chunks_exact_mut(outputs).zip(rows) {
            row[..left.len()].copy_from_slice(left);
            row[padded(left.len())..][..right.len()].copy_from_slice(right);
        }
        Ok(Self { outputs, weights, ..*self })
    }
}
