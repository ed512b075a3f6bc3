"""An engine behind the JSON protocol, asked about one position at a time."""

import json
import subprocess
from typing import Any


class Analyst:
    def __init__(self, program: str, *flags: str) -> None:
        pipe = subprocess.PIPE
        command = [program, "analysis", *flags]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)

    def ask(self, query: dict[str, Any]) -> Any:
        assert self.process.stdout
        print(json.dumps(query), file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            reply = json.loads(line)
            if "error" in reply:
                raise SystemExit(f"the judge refused a position: {reply['error']}")
            if "rootInfo" in reply:
                return reply
        raise SystemExit("the judge has ended")
