#!/usr/bin/env bash
# Labels and trains side by side, one core each; training uses a GPU if PyTorch finds one.
# Usage: recipe.sh TEACHER MINUTES [NETWORK TO GO ON FROM]
# The result is training/network.bin. Labels in training/labels are kept and used again.
set -euo pipefail
teacher=$(realpath "$1") minutes=$2 start=${3:+$(realpath "$3")}
cd "$(dirname "$0")/../.."
cargo build --release
mkdir -p training
network=training/network.bin

# Keeps glibc from returning each batch's tensors to the system, only to fault them in again.
export MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000
label() { target/release/go-gtp label training/labels --teacher "$teacher" --threads 1 "$@"; }
train() { "${PYTHON:-python3}" scripts/train/train.py training/labels "$network" "$@"; }

if [ -n "$start" ]; then
    [ "$start" -ef "$network" ] || cp "$start" "$network"
    label --model "$network" --minutes 10
else
    # There is no student yet, so the teacher plays the first games.
    label --model "$teacher" --one-in 2 --minutes 10
    train --minutes 10 --final-rate 0.005
fi

train --resume "$network" --minutes "$minutes" --rate 0.004 &
trainer=$!
trap 'kill "$trainer" 2>/dev/null || true' EXIT
# Each round is played by the latest student.
for ((round = 0; round < minutes / 10; round++)); do label --model "$network" --minutes 10; done
wait "$trainer"
