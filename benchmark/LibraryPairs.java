import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs real updates of libraries in the default phases, and counts false alarms and the changed branches that ran. */
@Command(name = "library-pairs", sortOptions = false, description = "Exits with 1 unless every row holds.")
public final class LibraryPairs implements Callable<Integer> {
    private static final List<String> SETS = List.of("shared", "further", "tools", "held-out");
    private static final String NO_OLD_VERSION = "-";
    private static final int SHOWN = 12;

    @Option(names = "--pairs", paramLabel = "FILE", description = "Another table of the same form.")
    Path pairs = Path.of(System.getProperty("pairs", "library-pairs.tsv"));

    @Option(names = "--only", paramLabel = "REGEX", description = "The rows in whose text this is found.")
    Pattern only = Pattern.compile("");

    @Option(names = "--repeat", paramLabel = "N", description = "Run each pair N times and compare the findings.")
    int repeat = 1;

    @Option(names = "--parallel", paramLabel = "N", description = "Run N pairs at once.")
    int parallel = 2;

    @Option(names = "--reports", paramLabel = "DIR", description = "Leave each pair's JSON report here.")
    Path reports;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    private final Map<String, Integer> tally = new TreeMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new LibraryPairs()).execute(args));
    }

    /** A row expects {@code below high}, or names after {@code high: } the real new act that it shows. */
    record Row(String older, String newer, String set, String expect) {
        static Row parse(String line) {
            String[] cells = line.split("\t", -1);
            if (cells.length != 5 || !SETS.contains(cells[3])) {
                throw new IllegalArgumentException("a row has five cells, and its set is one of " + SETS + ": " + line);
            }
            return new Row(cells[0], cells[1], cells[3], cells[4]);
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        List<Row> rows = Files.readAllLines(pairs).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .skip(1)
                .filter(only.asPredicate())
                .map(Row::parse)
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(parallel);
        List<Future<Boolean>> results =
                rows.stream().map(row -> pool.submit(() -> check(row))).toList();
        pool.shutdown();
        int held = 0;
        for (Future<Boolean> result : results) {
            held += result.get() ? 1 : 0;
        }
        System.out.println();
        tally.forEach((what, count) -> System.out.printf("%6d  %s%n", count, what));
        System.out.printf("%d of %d rows hold%n", held, rows.size());
        return held == rows.size() && held > 0 ? 0 : 1;
    }

    private boolean check(Row row) throws IOException {
        long start = System.nanoTime();
        List<Report> runs = new ArrayList<>();
        try (BehaviorLock lock = BehaviorLock.builder()
                .before(Instant.parse(row.set.equals("shared") ? "2025-03-01T00:00:00Z" : "2025-07-01T00:00:00Z"))
                .reuseObservations(false)
                .build()) {
            while (runs.size() < repeat) {
                PackageRef newer = PackageRef.parse(row.newer);
                runs.add(
                        row.older.equals(NO_OLD_VERSION)
                                ? lock.inspect(newer)
                                : lock.diff(PackageRef.parse(row.older), newer));
            }
        } catch (BehaviorLockException e) {
            System.out.printf("ERROR %s %s: %s%n", row.older, row.newer, e.getMessage());
            return false;
        }
        if (reports != null) {
            Path file = Files.createDirectories(reports).resolve(row.newer.replace('/', '+') + ".json");
            Files.writeString(file, ReportFormat.JSON.render(runs.get(0)));
        }
        return judge(row, runs, (System.nanoTime() - start) / 1e9 / repeat);
    }

    private synchronized boolean judge(Row row, List<Report> runs, double seconds) {
        Report report = runs.get(0);
        Receipt receipt = report.comparisons().get(1).receipt().orElseThrow();
        int expected = row.expect.equals("below high") ? 0 : 1;
        boolean holds = runs.stream().allMatch(run -> run.exitCode(ReviewLevel.HIGH) == expected);
        List<TreeSet<String>> distinct =
                runs.stream().map(LibraryPairs::notable).distinct().toList();
        String level = report.isComplete() ? report.highestReviewLevel().id() : "incomplete";
        String what = row.older.equals(NO_OLD_VERSION) ? "new dependencies" : "updates";
        tally.merge(row.set + ": " + what + " with the highest level " + level, 1, Integer::sum);
        int changed = receipt.changedBranches().orElse(0);
        int ran = receipt.changedBranchesRun().orElse(0);
        tally.merge(row.set + ": branches changed", changed, Integer::sum);
        tally.merge(row.set + ": branches changed that ran", ran, Integer::sum);
        tally.merge(row.set + ": branches changed that are open", receipt.changedBranchesOpen(), Integer::sum);
        if (repeat > 1) {
            tally.merge(row.set + (distinct.size() == 1 ? ": repeats itself" : ": varies"), 1, Integer::sum);
        }
        System.out.printf(
                "%-5s %s %s: %s, %d of %d branches ran, %.1f s%n",
                !holds ? "MISS" : distinct.size() > 1 ? "VARY" : "ok",
                row.older,
                row.newer,
                level,
                ran,
                changed,
                seconds);
        TreeSet<String> shown = new TreeSet<>();
        distinct.forEach(shown::addAll);
        if (distinct.size() > 1) {
            shown.removeIf(finding -> distinct.stream().allMatch(run -> run.contains(finding)));
        }
        shown.stream()
                .limit(SHOWN)
                .forEach(line -> System.out.printf("        %.200s%n", line.replaceAll("\\p{C}", "?")));
        return holds && distinct.size() == 1;
    }

    private static TreeSet<String> notable(Report report) {
        TreeSet<String> lines = new TreeSet<>();
        for (Finding finding : report.added()) {
            if (finding.reviewLevel().reaches(ReviewLevel.MEDIUM)) {
                lines.add(String.join(
                        " ",
                        finding.reviewLevel().id(),
                        finding.ruleId().id(),
                        finding.behavior().operation(),
                        finding.behavior().target(),
                        String.join(" ", finding.behavior().arguments())));
            }
        }
        return lines;
    }
}
