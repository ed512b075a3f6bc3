#!/usr/bin/env bash
# Labels for a third of the time and trains for the rest, on two cores; training uses a GPU if PyTorch finds one.
# Usage: recipe.sh TEACHER MINUTES [NETWORK TO GO ON FROM]
# The result is training/network.bin. Labels in training/labels are kept and used again.
set -euo pipefail
teacher=$(realpath "$1") minutes=$2 start=${3:+$(realpath "$3")}
cd "$(dirname "$0")/../.."
cargo build --release
mkdir -p training
network=training/network.bin

# Has glibc keep each batch's tensors, in huge pages, rather than return them to the system and fault them in again.
export MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000 GLIBC_TUNABLES=glibc.malloc.hugetlb=1
label() { target/release/go-gtp label training/labels --teacher "$teacher" --threads 2 --one-in 3 "$@"; }
train() { "${PYTHON:-python3}" scripts/train/train.py training/labels "$network" --workers 2 "$@"; }

if [ -n "$start" ]; then
    [ "$start" -ef "$network" ] || cp "$start" "$network"
else
    # There is no student yet, so the teacher plays the first games. Six blocks learn the basics, and then grow.
    label --model "$teacher" --minutes 10
    train --minutes 10 --final-rate 0.005
fi

label --model "$network" --minutes $((minutes / 3))
train --resume "$network" --blocks 10 --minutes $((minutes - minutes / 3))
