"""Times diff of install scripts over the real pairs: with empty caches, with downloads cached, and with observations cached too."""

import csv
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import recipe
from timing import LAUNCHER, ROOT, Cost, header, median, row, run

PAIRS = ROOT / "benchmark/real-pairs.tsv"
ROWS = 14
SCRIPTS = ("--phase", "lifecycle")
# One compiles and one waits between attempts to download. That takes as long whoever watches.
LEFT_OUT = ("bcrypt@", "@prisma/engines@")


def pairs():
    lines = [line for line in PAIRS.read_text().splitlines() if not line.startswith("#")]
    rows = list(csv.DictReader(lines, delimiter="\t"))[:ROWS]
    return [((fields["old"], fields["new"]), fields["before"]) for fields in rows if not fields["old"].startswith(LEFT_OUT)]


def label(pair):
    return f"{pair[0]} to {pair[1].rsplit('@', 1)[1]}"


def hello_world(work):
    programs = Path(os.environ["JAVA_HOME"], "bin") if os.environ.get("JAVA_HOME") else Path(shutil.which("java")).resolve().parent
    (work / "Hello.java").write_text('class Hello { public static void main(String[] a) { System.out.println("Hello"); } }')
    run([programs / "javac", "Hello.java"], work)
    return [programs / "java", "-cp", ".", "Hello"]


def by_recipe(pair, before, work):
    seconds = 0.0
    for package in pair:
        with tempfile.TemporaryDirectory(dir=work) as project:
            seconds += recipe.install([package], before, Path(project), work).seconds + recipe.rebuild(Path(project)).seconds
    return Cost(seconds, 0, "")


def diff(pair, before, cache, work, *options, exit_codes=(0, 1)):
    return run([LAUNCHER, "diff", *pair, "--before", before, *options], work, {"XDG_CACHE_HOME": str(cache)}, exit_codes)


def warm_npm_cache(work, name, dated_pairs):
    if not (work / "npm-cache" / name).exists():
        for package, before in ((package, before) for pair, before in dated_pairs for package in pair):
            with tempfile.TemporaryDirectory(dir=work) as project:
                recipe.install([package], before, Path(project), work)
        (work / "npm-cache" / name).touch()


def measure(work, runs):
    warm_npm_cache(work, "warm", pairs())
    hello = hello_world(work)
    header("Pair", "Recipe, s", "Empty caches, s", "`--no-cache`, s", "Times faster", "Cached, s", "Times hello world")
    table, hellos = [], []
    for pair, before in pairs():
        usual, cold, fresh, cached, bare = [], [], [], [], []
        for _ in range(runs):
            usual.append(by_recipe(pair, before, work))
            with tempfile.TemporaryDirectory(dir=work) as cache:
                cold.append(diff(pair, before, cache, work, *SCRIPTS))
                fresh.append(diff(pair, before, cache, work, *SCRIPTS, "--no-cache"))
                cached.append(diff(pair, before, cache, work, *SCRIPTS))
            bare += [run(hello, work) for _ in range(3)]
            if fresh[-1].output.count(": observing ") != 2 or cached[-1].output.count(": verified an earlier ") != 2:
                sys.exit(f"the cache was not used as intended:\n{fresh[-1].output}\n{cached[-1].output}")
        usual, cold, fresh, cached = map(median, (usual, cold, fresh, cached))
        table.append((usual, cold, fresh, usual / fresh, cached, cached / median(bare)))
        hellos += bare
        row(label(pair), *table[-1])
    row("Geometric mean", *map(statistics.geometric_mean, zip(*table)))
    print(f"\nHello world: {median(hellos):.3f} s")
