"""What the benchmarks share: a process of their own, and what Linux tells of it."""

import os
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

LOOPBACK = "127.0.0.1"


@dataclass
class Process:
    pid: int

    def seconds(self) -> float:
        """Its processor time so far, with that of the threads that have ended."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        """Its resident memory; `VmHWM` is the most that it has had."""
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


@contextmanager
def running(command: Sequence[str | Path], folder: Path) -> Iterator[Process]:
    """Runs a program with nothing of the caller's environment, so that no variable points it elsewhere."""
    environment = {"HOME": str(folder), "LANG": "C.UTF-8"}
    with (folder / f"{Path(command[0]).name}.log").open("w") as log:
        child = subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            yield Process(child.pid)
        finally:
            child.kill()
            child.wait()


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])
