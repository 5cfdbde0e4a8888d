"""The tables of scripts/bench fans: report.py PEER LEVEL.json..., where PEER may be empty."""

import json
import subprocess
import sys
from pathlib import Path

ROUNDS = 5


def output(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(f"bench fans: {' '.join(command)} failed")
    return result.stdout


def build(*arguments):
    """Builds with cargo, and gives the program's path."""
    messages = output("cargo", "build", "--release", "--message-format=json-render-diagnostics", *arguments)
    return [path for line in messages.splitlines() if (path := json.loads(line).get("executable"))][-1]


def best_of(commands):
    """Runs the commands in turns, so that they meet the same load, and keeps each one's least times."""
    rounds = [{name: json.loads(output(*command)) for name, command in commands.items()} for _ in range(ROUNDS)]
    least = lambda name: {key: min(runs[name][key] for runs in rounds) for key in ("build_ms", "query_us")}
    return {name: rounds[0][name] | least(name) for name in commands}


def against_peer(duskline, peer, level):
    ours = [duskline, "sight", level, "--json"]
    runs = best_of({"ours": ours, "radius": ours + ["--radius", "15"]} | ({"peer": [peer, level]} if peer else {}))
    fan, index = runs["ours"]["query_us"], runs["ours"]["build_ms"]
    row = {"Fan": f"{fan:.2f} µs", "Radius 15": f"{runs['radius']['query_us'] / fan:.2f}×", "Build": f"{index:.1f} ms"}
    if theirs := runs.get("peer"):
        error = max(abs(area / exact - 1) for area, exact in zip(runs["ours"]["areas"], theirs["areas"]))
        row["CGAL fan"] = f"{theirs['query_us']:.0f} µs"
        row["Times faster"] = f"{theirs['query_us'] / fan:.0f}"
        row["Build / CGAL's"] = f"{index / theirs['build_ms']:.2f}"
        row["Area error"] = f"{error:.0e}"
    return row


def in_play(bench, level):
    us = json.loads(output(bench, level))
    ratio = lambda name: f"{us[name] / us['look_radius']:.2f}×"
    return {
        "Fan, radius 15": f"{us['look_radius']:.2f} µs",
        "20 doors in range": ratio("look_20_doors"),
        "5,000 far loose walls": ratio("look_5000_far_walls"),
        "Each of 1,000 in a batch": ratio("look_all"),
        "Move a door": f"{us['move_door']:.2f} µs",
        "Remove and add a wall": f"{us['remove_and_add']:.2f} µs",
        "Classify 5,000": f"{us['classify_5000']:.0f} µs",
        "Reveal fog": f"{us['reveal']:.0f} µs",
    }


def table(levels, measure):
    for number, level in enumerate(levels):
        row = {"Level": Path(level).stem} | measure(level)
        if number == 0:
            print(f"\n| {' | '.join(row)} |\n{'|---' * len(row)}|")
        print(f"| {' | '.join(row.values())} |", flush=True)


if __name__ == "__main__":
    peer, *levels = sys.argv[1:]
    duskline, bench = build("-p", "duskline-cli"), build("-p", "duskline-sight", "--bench", "sight")
    table(levels, lambda level: against_peer(duskline, peer, level))
    table(levels, lambda level: in_play(bench, level))
