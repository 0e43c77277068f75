import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.rules.Rules;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Holds real updates to their expectations, and repeated captures of one version to each other. */
@Command(name = "real-pairs", sortOptions = false, description = "Exits with 1 unless every row holds.")
public final class RealPairs implements Callable<Integer> {
    private static final String HEADER = "old\tnew\tphase\tbefore\texpect\tshows\tnote";
    private static final int SHOWN = 20;

    @Option(names = "--pairs", paramLabel = "FILE", description = "Another table of the same form.")
    Path pairs = Path.of(System.getProperty("pairs", "real-pairs.tsv"));

    @Option(names = "--only", paramLabel = "REGEX", description = "The rows in whose text this is found.")
    Pattern only = Pattern.compile("");

    @Option(names = "--repeat", paramLabel = "N", description = "Capture each version N times and compare the digests.")
    int repeat = 1;

    @Option(names = "--keep", paramLabel = "DIR", description = "Keep evidence here; judge again what is there.")
    Path keep;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    private final Map<List<Object>, BehaviorLock> locks = new HashMap<>();
    private final Map<String, Integer> tally = new TreeMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new RealPairs())
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    System.err.println("real-pairs: " + error);
                    return 2;
                })
                .execute(args));
    }

    enum Expectation {
        silent,
        quiet,
        changed
    }

    record Row(String older, String newer, Phase phase, LocalDate before, Expectation expect, String shows) {
        static Row parse(String line) {
            String[] cells = line.split("\t", -1);
            if (cells.length != 7 || cells[4].equals("changed") == cells[5].isEmpty()) {
                throw new IllegalArgumentException(
                        "a row has seven cells, and 'shows' exactly when it expects 'changed': " + line);
            }
            return new Row(
                    cells[0],
                    cells[1],
                    Phase.of(cells[2]),
                    LocalDate.parse(cells[3]),
                    Expectation.valueOf(cells[4]),
                    cells[5]);
        }

        boolean holds(Report report) {
            return switch (expect) {
                case silent -> report.exitCode(ReviewLevel.MEDIUM) == 0;
                case quiet -> report.exitCode(ReviewLevel.HIGH) == 0;
                case changed ->
                    report.exitCode(ReviewLevel.HIGH) == 1
                            && report.added().stream()
                                    .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.HIGH))
                                    .anyMatch(finding -> describe(finding).contains(shows));
            };
        }
    }

    @Override
    public Integer call() throws IOException {
        List<String> lines = Files.readAllLines(pairs).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        List<Row> rows =
                lines.stream().skip(1).filter(only.asPredicate()).map(Row::parse).toList();
        if (rows.isEmpty() || !lines.get(0).equals(HEADER) || repeat < 1) {
            throw new IllegalArgumentException("nothing to run: check --only, --repeat and the header of " + pairs);
        }
        int failed = 0;
        try {
            for (Row row : rows) {
                failed += check(row) ? 0 : 1;
            }
        } finally {
            locks.values().forEach(BehaviorLock::close);
        }
        System.out.println();
        tally.forEach((what, count) -> System.out.printf("%4d  %s%n", count, what));
        System.out.printf("%d of %d rows hold%n", rows.size() - failed, rows.size());
        return failed == 0 ? 0 : 1;
    }

    private boolean check(Row row) {
        long start = System.nanoTime();
        List<Comparison> runs = new ArrayList<>();
        try {
            for (int run = 1; run <= repeat; run++) {
                runs.add(observe(row, run));
            }
        } catch (BehaviorLockException e) {
            System.out.printf("ERROR %s %s: %s%n", row.older, row.newer, e.getMessage());
            return false;
        }
        List<Report> reports = runs.stream().map(Report::of).toList();
        Report shown = reports.stream().filter(each -> !row.holds(each)).findFirst().orElse(reports.get(0));
        boolean holds = row.holds(shown);
        String level = shown.isComplete() ? shown.highestReviewLevel().id() : "incomplete";
        System.out.printf(
                "%-5s %s %s (%s): expected %s, highest %s, %.1f s%n",
                holds ? "ok" : "MISS", row.older, row.newer, row.phase, row.expect, level,
                (System.nanoTime() - start) / 1e9);
        tally.merge("rows: " + row.phase + ", expected " + row.expect + ", highest " + level, 1, Integer::sum);
        list(shown.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .map(RealPairs::describe)
                .toList());
        if (repeat > 1) {
            holds &= isStable(runs.stream().map(run -> run.baseline().orElseThrow()).toList());
            holds &= isStable(runs.stream().map(Comparison::candidate).toList());
        }
        return holds;
    }

    private Comparison observe(Row row, int run) {
        PackageRef older = PackageRef.parse(row.older);
        PackageRef newer = PackageRef.parse(row.newer);
        if (keep == null) {
            return lock(row).diff(older, newer).comparisons().get(0);
        }
        String name = String.join("_", row.older, row.newer, row.phase.id(), row.before.toString());
        Path directory = keep.resolve(name.replace('/', '+')).resolve(Integer.toString(run));
        Path candidate = directory.resolve("candidate.profile.json");
        if (!Files.exists(candidate)) {
            return lock(row).diff(older, newer, directory).comparisons().get(0);
        }
        ProfileStore store = new ProfileStore(new NextNormalizer());
        return Rules.standard()
                .compare(
                        store.read(directory.resolve("baseline.profile.json")).profile(),
                        store.read(candidate).profile());
    }

    private BehaviorLock lock(Row row) {
        return locks.computeIfAbsent(List.of(row.phase, row.before), key -> BehaviorLock.builder()
                .policy(Policy.builder().phases(List.of(row.phase)).build())
                .before(row.before.atStartOfDay(ZoneOffset.UTC).toInstant())
                .reuseObservations(false)
                .build());
    }

    /** The working copy counts as a later version, so that kept evidence is verified and its behaviors derived anew. */
    private static final class NextNormalizer implements Normalizer {
        private final Normalizer current = new TraceNormalizer();

        @Override
        public int version() {
            return current.version() + 1;
        }

        @Override
        public Profile normalize(Evidence evidence) {
            return current.normalize(evidence);
        }
    }

    /** Captures of one version may differ in low behaviors, and in nothing else. */
    private boolean isStable(List<Profile> captures) {
        long digests = captures.stream().map(Profile::stableDigest).distinct().count();
        if (digests == 1) {
            tally.merge("versions: one digest", 1, Integer::sum);
            return true;
        }
        Map<String, Integer> seen = new TreeMap<>();
        captures.forEach(capture -> facts(capture).forEach(fact -> seen.merge(fact, 1, Integer::sum)));
        seen.values().removeIf(count -> count == captures.size());
        boolean onlyLow = !seen.isEmpty() && seen.keySet().stream().allMatch(fact -> fact.startsWith("low "));
        tally.merge(onlyLow ? "versions: differ in low behaviors" : "versions: unstable", 1, Integer::sum);
        System.out.printf(
                "%-5s %s has %d digests%n", onlyLow ? "" : "VARY", captures.get(0).subject().purl(), digests);
        list(seen.entrySet().stream()
                .map(fact -> fact.getKey() + " (" + fact.getValue() + " of " + captures.size() + ")")
                .sorted((a, b) -> Boolean.compare(a.startsWith("low "), b.startsWith("low ")))
                .toList());
        return onlyLow;
    }

    private static Set<String> facts(Profile capture) {
        Set<String> facts = Rules.standard().judge(capture).added().stream()
                .map(RealPairs::describe)
                .collect(Collectors.toCollection(TreeSet::new));
        capture.sequences().forEach(sequence -> facts.add("sequence " + sequence.id()));
        capture.capture()
                .steps()
                .forEach(step -> facts.add("step " + step.owner() + " " + step.script() + " " + step.exitCode()));
        facts.add("complete " + capture.isComplete());
        return facts;
    }

    private static String describe(Finding finding) {
        Behavior behavior = finding.behavior();
        return String.join(
                        " ",
                        finding.reviewLevel().id(),
                        finding.ruleId().id(),
                        behavior.owner(),
                        behavior.operation(),
                        behavior.target(),
                        String.join(" ", behavior.arguments()))
                .strip();
    }

    private static void list(List<String> lines) {
        for (String line : lines.subList(0, Math.min(lines.size(), SHOWN))) {
            System.out.printf("        %.240s%n", line.replaceAll("\\p{C}", "?"));
        }
        if (lines.size() > SHOWN) {
            System.out.printf("        and %d more%n", lines.size() - SHOWN);
        }
    }
}
