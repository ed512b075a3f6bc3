//! The choice of an instruction set at run time.

use std::fmt;
use std::str::FromStr;

use super::simd::Job;
#[cfg(target_arch = "aarch64")]
use super::simd::neon;
#[cfg(target_feature = "simd128")]
use super::simd::wasm;
#[cfg(target_arch = "x86_64")]
use super::simd::{avx2, avx512, ssse3};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum InstructionSet {
    Avx512,
    Avx2,
    Ssse3,
    Neon,
    RelaxedSimd,
    Simd128,
    Portable,
}

impl InstructionSet {
    const FASTEST_FIRST: [Self; 7] = [
        Self::Avx512,
        Self::Avx2,
        Self::Ssse3,
        Self::Neon,
        Self::RelaxedSimd,
        Self::Simd128,
        Self::Portable,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Ssse3 => "ssse3",
            Self::Neon => "neon",
            Self::RelaxedSimd => "relaxed-simd",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
        }
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Ssse3 => ssse3::is_available(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::is_available(),
            #[cfg(target_feature = "simd128")]
            Self::RelaxedSimd => wasm::is_relaxed_available(),
            Self::Simd128 => cfg!(target_feature = "simd128"),
            // A browser would have to download it, and never needs it.
            Self::Portable => !cfg!(target_feature = "simd128"),
            _ => false,
        }
    }
}

/// Why a kernel cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KernelError {
    /// No kernel has this name.
    #[error("{0:?} is not a kernel: use auto, avx512, avx2, ssse3, neon or portable")]
    Unknown(String),
    /// The CPU lacks the kernel's instructions.
    #[error("this CPU cannot run the {0} kernel")]
    Unavailable(String),
}

/// An instruction set that this CPU has. All kernels compute the same bits; the default is the
/// fastest.
///
/// Parsed from `auto`, `avx512`, `avx2`, `ssse3`, `neon` or `portable`. WebAssembly has
/// `relaxed-simd` and `simd128`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kernel(InstructionSet);

impl Kernel {
    /// The kernels that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        InstructionSet::FASTEST_FIRST
            .into_iter()
            .filter(|set| set.is_available())
            .map(Self)
    }

    /// Runs a job on this kernel's vectors.
    pub(in crate::net) fn run(self, job: impl Job) {
        match self.0 {
            // SAFETY: in each arm, the instruction set was detected when the `Kernel` was made.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { avx512::run(job) },
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { avx2::run(job) },
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Ssse3 => unsafe { ssse3::run(job) },
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => unsafe { neon::run(job) },
            #[cfg(target_feature = "simd128")]
            InstructionSet::RelaxedSimd => wasm::run_relaxed(job),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128 => wasm::run_plain(job),
            #[cfg(not(target_feature = "simd128"))]
            InstructionSet::Portable => super::simd::portable::run(job),
            other => unreachable!("{other:?} is never available here"),
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        let fastest = Self::available().next();
        fastest.unwrap_or(Self(InstructionSet::Portable))
    }
}

impl FromStr for Kernel {
    type Err = KernelError;

    fn from_str(text: &str) -> Result<Self, KernelError> {
        if text == "auto" {
            return Ok(Self::default());
        }
        let set = InstructionSet::FASTEST_FIRST
            .into_iter()
            .find(|set| set.name() == text)
            .ok_or_else(|| KernelError::Unknown(text.to_owned()))?;
        if !set.is_available() {
            return Err(KernelError::Unavailable(text.to_owned()));
        }
        Ok(Self(set))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
