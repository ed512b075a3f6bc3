"""What the trainer's tests share. They run the engine that `cargo test` has built, or the one that GO_GTP names."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def seeded_on_one_thread() -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def label() -> Callable[..., None]:
    """Runs `go-gtp label` for a moment, on small boards."""
    engine = os.environ.get("GO_GTP", ROOT / "target/debug/go-gtp")

    def run(folder: Path, *flags: str | Path) -> None:
        few = ["--positions", "300", "--one-in", "2", "--sizes", "5:1,7x4:1", "--standoffs", "0", "--seed", "1"]
        subprocess.run([engine, "label", folder, *few, "--threads", "1", "--precision", "exact", *flags], check=True)

    return run
