#!/usr/bin/env python3
"""Builds the program for one target, demands the bench's one signature of it, and packs it with a checksum."""

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BENCH = ["bench", "--size", "9", "--positions", "2", "--visits", "50"]


def build(target: str, cargo_flags: list[str]) -> Path:
    # The C library is linked in wherever the system allows it, so that nothing has to be installed.
    static = "" if "apple" in target else " -C target-feature=+crt-static"
    environment = os.environ | {"RUSTFLAGS": os.environ.get("RUSTFLAGS", "") + static}
    environment |= {"CARGO_PROFILE_RELEASE_STRIP": "true"}
    command = ["cargo", "build", "--release", "--locked", "--bin", "go-gtp", "--target", target, *cargo_flags]
    subprocess.run([*command, "--target-dir", "target"], cwd=ROOT, env=environment, check=True)
    return ROOT / "target" / target / "release" / ("go-gtp.exe" if "windows" in target else "go-gtp")


def check_signature(command: list[str]) -> None:
    wanted = (ROOT / "tests/data/signature").read_text().strip()
    found = subprocess.run([*command, *BENCH], capture_output=True, text=True, check=True).stdout.split()[-1]
    if found != wanted:
        raise SystemExit(f"the bench's signature is {found}, not {wanted}: this build plays other moves")


def pack(program: Path, target: str, folder: Path) -> Path:
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
    name = f"go-gtp-{version}-{target}"
    with tempfile.TemporaryDirectory() as staging:
        shutil.copytree(ROOT / "docs", Path(staging, name, "docs"))
        for file in (program, ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "LICENSE"):
            shutil.copy(file, Path(staging, name))
        kind = "zip" if "windows" in target else "gztar"
        archive = Path(shutil.make_archive(str(folder.resolve() / name), kind, staging, name))
    checksum = f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n"
    Path(f"{archive}.sha256").write_bytes(checksum.encode())
    return archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags are passed to cargo.")
    parser.add_argument("target", help="such as x86_64-unknown-linux-gnu")
    parser.add_argument("--runner", default="", help="what runs a program for another system, such as wine")
    parser.add_argument("--folder", type=Path, default=ROOT / "target/dist", help="for the archive")
    args, cargo_flags = parser.parse_known_args()
    program = build(args.target, cargo_flags)
    check_signature([*shlex.split(args.runner), str(program)])
    print(pack(program, args.target, args.folder))


if __name__ == "__main__":
    main()
