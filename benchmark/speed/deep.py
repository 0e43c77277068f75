"""Times diff in its default phases: on real updates against the usual recipe, and as the changed code grows."""

import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from diffs import by_recipe, diff, label, warm_npm_cache
from timing import ROOT, header, median, peak, row

BEFORE = "2025-03-01"
BUNDLE = ("typescript@5.6.3", "typescript@5.7.2")
# The shared pairs change up to about 100 functions.
CHANGED_FUNCTIONS = (100, 1000)
FUNCTIONS_IN_FILE = 20


def shared_pairs():
    rows = (line.split("\t") for line in (ROOT / "benchmark/library-pairs.tsv").read_text().splitlines())
    return [(fields[0], fields[1]) for fields in rows if fields[3:4] == ["shared"]]


def deep_diff(pair, work, exit_codes=(0, 1)):
    """Only downloads and resolutions are reused. Returns the cost and the report's summary."""
    cache = work / "deep-cache"
    if not (downloaded := cache / f"downloaded-{Path(pair[1]).name}").exists():
        diff(pair, BEFORE, cache, work, "--phase", "import")
        downloaded.touch()
    for listings in cache.glob("behaviorlock/**/code-diffs-*"):
        shutil.rmtree(listings)
    (work / "deep.json").unlink(missing_ok=True)
    options = "--no-cache", "--format", "json", "--output", "deep.json"
    cost = diff(pair, BEFORE, cache, work, *options, exit_codes=exit_codes)
    if ": verified an earlier " in cost.output:
        sys.exit(f"an observation was reused:\n{cost.output}")
    return cost, json.loads((work / "deep.json").read_text())["summary"]


def libraries(work, runs):
    warm_npm_cache(work, "warm-libraries", [(pair, BEFORE) for pair in shared_pairs()])
    header("Pair", "Recipe, s", "`--no-cache`, s", "Of the recipe")
    table = []
    for pair in shared_pairs():
        turns = [(by_recipe(pair, BEFORE, work), deep_diff(pair, work)[0]) for _ in range(runs)]
        usual, deep = map(median, zip(*turns))
        table.append((usual, deep, deep / usual))
        row(label(pair), *table[-1])
    row("Geometric mean", *map(statistics.geometric_mean, zip(*table)))


def write_package(directory, version, functions):
    """Every function differs from all others, and from itself in another version."""
    directory.mkdir()
    (directory / "package.json").write_text(json.dumps({"name": "growth", "version": f"{version}.0.0"}))
    firsts = range(0, functions, FUNCTIONS_IN_FILE)
    (directory / "index.js").write_text("".join(f"Object.assign(exports, require('./part{first}'));\n" for first in firsts))
    for first in firsts:
        bodies = (
            f"exports.step{n} = function (text) {{\n  const words = String(text).split(' ');\n"
            f"  return words.length > {n} ? words.slice({version}).join('-') : words[0] + 'step {n} of {version}';\n}};\n"
            for n in range(first, first + FUNCTIONS_IN_FILE)
        )
        (directory / f"part{first}.js").write_text("".join(bodies))
    return str(directory)


def growth(work, runs):
    header("Update", "Changed functions", "Of them run", "Time, s", "Processor, s", "JVM resident, MB", "Largest process, MB")
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        updates = {
            f"Generated, {size}": [write_package(Path(scratch, f"growth-{size}-{version}"), version, size) for version in (1, 2)]
            for size in CHANGED_FUNCTIONS
        }
        for name, pair in {**updates, label(BUNDLE): BUNDLE}.items():
            # On a slow machine the largest update can pass its time-out, which is a result too.
            costs, summaries = zip(*(deep_diff(pair, work, (0, 1, 2)) for _ in range(runs)))
            name += "" if all(summary["complete"] for summary in summaries) else ", incomplete"
            summary = summaries[0]
            receipt = summary["changedFunctions"], summary["changedFunctionsRun"]
            row(name, *receipt, median(costs), median(costs, "processor_seconds"), peak(costs, "own_megabytes"), peak(costs))
