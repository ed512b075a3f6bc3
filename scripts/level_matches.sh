#!/usr/bin/env bash
# Plays the matches in docs/levels.md, and prints a line for each.
# Usage: level_matches.sh ladder SIZE GAMES LEVEL...   each level against the one below
#        level_matches.sh stones GAMES STRONGER WEAKER   on 19x19 with four stones
#        level_matches.sh OPPONENT LEVEL GAMES [flags of the match tool]
# OPPONENT is gnugo, pachi, b6 or b10 (KataGo's networks without search), or b10-timed, for which LEVEL is seconds a move.
# A LEVEL, STRONGER or WEAKER is a level or a rank, such as 8k.
# The programs come from the path. B6 and B10 name the network files, and DATA_DIR holds Pachi's patterns.
# GNUGO_LEVEL is 10 unless set. With SWAP=1 go-gtp is the second player, which gets any handicap stones.
set -euo pipefail
[ $# -ge 3 ] || { sed -n '2,9s/^# //p' "$0" >&2; exit 2; }
root=$(realpath "$(dirname "$0")/..")
cargo build --quiet --release --manifest-path "$root/Cargo.toml" --bin go-gtp --example match
match=$root/target/release/examples/match engine="'$root/target/release/go-gtp' --threads 1"

strength() { case $1 in *[kd]) echo "--rank $1" ;; *) echo "--level $1" ;; esac; }

if [ "$1" = stones ]; then
    exec "$match" "$engine $(strength "$3")" "$engine $(strength "$4")" --games "$2" --size 19 --handicap 4 --komi 0.5
elif [ "$1" = ladder ]; then
    for level in "${@:4}"; do
        echo -n "level $level against $((level - 1)), $2x$2: "
        "$match" "$engine --level $level" "$engine --level $((level - 1))" --size "$2" --games "$3" --opening 0 2>&1 | tail -n 1
    done
    exit
fi

config=$(mktemp)
trap 'rm "$config"' EXIT
printf '%s\n' rules=japanese numSearchThreads=1 ponderingEnabled=false lagBuffer=0 allowResignation=true \
    resignThreshold=-0.95 resignConsecTurns=3 log{AllGTPCommunication,SearchInfo,ToStderr}=false >"$config"
katago="katago gtp -config '$config' -override-config" strength=$(strength "$2")
case $1 in
gnugo) opponent="gnugo --mode gtp --japanese-rules --level ${GNUGO_LEVEL:-10}" ;;
pachi) opponent="pachi -t =5000 --nodcnn --rules japanese threads=1" ;;
b6) opponent="$katago maxVisits=1 -model '$B6'" ;;
b10) opponent="$katago maxVisits=1 -model '$B10'" ;;
b10-timed) opponent="$katago maxTime=$2 -model '$B10'" strength="--move-time $2" ;;
*) echo "$1 is not an opponent" >&2; exit 2 ;;
esac
players=("$engine $strength" "$opponent")
[ -z "${SWAP:-}" ] || players=("$opponent" "$engine $strength")
"$match" "${players[@]}" --games "$3" "${@:4}"
