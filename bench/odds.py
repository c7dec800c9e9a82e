#!/usr/bin/env python3
"""Times dicegate's odds beside icepool's, and checks that the two agree.

    pip install icepool
    bench/odds.py target/release/dicegate

dicegate is timed from the start of its process to the end. icepool is timed in a fresh process each
time, so that its caches are cold, but only while it computes: its start and import are left out.
The column "running" does the same for dicegate, as a bot that is up has no start.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

# Ten dice cut after 13 explosions each lose 1e-13; after 12 they would not stay below 1e-12.
ROLLS = {
    "100d6": "100 @ d(6)",
    "200d20": "200 @ d(20)",
    "30d20kh10": "d(20).highest(30, 10)",
    "10d10!!kh4": "d(10).explode(depth=13).highest(10, 4)",
}
GREATEST_GAP = 1e-11
GOAL = 50

ICEPOOL = """
import json, time
from icepool import d
start = time.perf_counter()
die = {expression}
seconds = time.perf_counter() - start
whole = die.denominator()
odds = [[total, ways / whole] for total, ways in die.items()]
print(json.dumps({{"seconds": seconds, "odds": odds}}))
"""


@dataclass
class Run:
    seconds: float
    odds: dict[int, float]


def run_dicegate(binary: str, roll: str) -> Run:
    start = time.perf_counter()
    output = subprocess.check_output([binary, "odds", "--json", roll])
    seconds = time.perf_counter() - start
    return Run(seconds, dict(json.loads(output)["odds"]))


def ask_running(binary: str, roll: str) -> Run:
    with subprocess.Popen(
        [binary, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=1, text=True
    ) as bot:
        assert bot.stdin and bot.stdout
        print("{}", file=bot.stdin)
        bot.stdout.readline()
        start = time.perf_counter()
        print(json.dumps({"input": roll, "odds": True}), file=bot.stdin)
        output = bot.stdout.readline()
        return Run(time.perf_counter() - start, dict(json.loads(output)["odds"]))


def run_icepool(expression: str) -> Run:
    script = ICEPOOL.format(expression=expression)
    answer = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    return Run(answer["seconds"], dict(answer["odds"]))


def gap(ours: Run, theirs: Run) -> float:
    """The greatest difference between the two chances of any one total."""
    totals = ours.odds.keys() | theirs.odds.keys()
    return max(abs(ours.odds.get(t, 0) - theirs.odds.get(t, 0)) for t in totals)


def median_ms(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs) * 1000


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("binary", help="the dicegate executable")
    options.add_argument("--runs", type=int, default=9, help="runs of each (default 9)")
    args = options.parse_args()
    if args.runs < 1:
        options.error("--runs must be at least 1")

    print(f"{'roll':<12}{'icepool':>12}{'dicegate':>12}{'ratio':>9}{'running':>12}{'ratio':>9}{'gap':>10}")
    ratios, running_ratios = [], []
    for roll, expression in ROLLS.items():
        ours, running, theirs = [], [], []
        # Taking turns spreads any other load over both.
        for _ in range(args.runs):
            ours.append(run_dicegate(args.binary, roll))
            running.append(ask_running(args.binary, roll))
            theirs.append(run_icepool(expression))
        difference = max(gap(ours[0], theirs[0]), gap(running[0], theirs[0]))
        if difference > GREATEST_GAP:
            print(f"{roll}: the odds differ by {difference:.1e}", file=sys.stderr)
            return 1
        ratios.append(median_ms(theirs) / median_ms(ours))
        running_ratios.append(median_ms(theirs) / median_ms(running))
        started = f"{median_ms(ours):>9.1f} ms{ratios[-1]:>8.1f}x"
        asked = f"{median_ms(running):>9.1f} ms{running_ratios[-1]:>8.1f}x"
        print(f"{roll:<12}{median_ms(theirs):>9.1f} ms{started}{asked}{difference:>10.0e}")
    mean = statistics.geometric_mean(ratios)
    print(
        f"geometric mean: {mean:.1f}x (the goal is {GOAL}x); running, {statistics.geometric_mean(running_ratios):.1f}x"
    )
    return 0 if mean >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
