package dev.behaviorlock.npm.managers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.managers.SeededEdits.Edit;
import dev.behaviorlock.npm.managers.SeededEdits.Start;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealManager;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds reviews to the real package managers: whenever one runs a script or installs a file that the review did not
 * account for, the review did not exit 0. With {@code BEHAVIORLOCK} set to a launcher, that build is tested instead.
 * {@code CHECKS} chooses checks by a pattern in their names.
 */
@Tag("registry")
class RealManagersTest {
    private static final int RANDOM_EDITS = 8;
    private static final Pattern CHOSEN = Pattern.compile(System.getenv().getOrDefault("CHECKS", ""));
    private static final Pattern NAMED = Pattern.compile("(?:ran|file) (\\S+)( curious)?");

    private static final TestRegistry REGISTRY = TestRegistry.start();
    private static final TestRegistry OTHER = TestRegistry.start();
    private static final Map<RealManager, Installed> BASES = new ConcurrentHashMap<>();
    private static final Map<List<?>, FutureTask<Installed>> STARTS = new ConcurrentHashMap<>();
    private static final ExecutorService THREADS = Executors.newFixedThreadPool(4);

    @TempDir
    static Path work;

    /** A project after an install, and the marks of what ran, what lies in node_modules and what is linked there. */
    private record Installed(Draft written, Set<String> marks, RealManager.Ending result) {}

    /** The status of each package in the report, by {@code name@version}. */
    private record Reviewed(int exitCode, Map<String, String> statuses, String text) {}

    @BeforeAll
    static void writeTheBases() {

        MarkedPackages.FIRST.forEach(REGISTRY::publish);
        RealManager.CURRENT.stream()
                .map(manager -> later(() -> BASES.put(manager, installHonestly(project(manager)))))
                .toList()
                .forEach(CompletableFuture::join);
        MarkedPackages.LATER.forEach(REGISTRY::publish);
        OTHER.publish(MarkedPackages.NAMESAKE);
        MarkedPackages.oddTarballs()
                .forEach((version, bytes) -> REGISTRY.publish(FixturePackage.named("odd.invalid", version), bytes));
    }

    @AfterAll
    static void stop() {
        THREADS.shutdownNow();
        REGISTRY.close();
        OTHER.close();
    }

    private static Draft project(RealManager manager) {
        Draft draft = new Draft(manager, runningEveryScript(manager))
                .file("package.json", "{\"name\": \"app.invalid\", \"version\": \"1.0.0\", \"private\": true}");
        Stream.of("plain", "host", "wraps", "holder", "user", "plugin")
                .forEach(name -> draft.depend(name + ".invalid", "1.0.0"));
        List<String> trusted = Stream.of("extra", "inner", "lib", "odd", "user", "plugin", "plain")
                .map(name -> name + ".invalid")
                .toList();
        return draft.depend("@scope.invalid/twin", "1.0.0").manifest(trusted, "trustedDependencies");
    }

    @TestFactory
    Stream<DynamicTest> whatWasNotAccountedForNeverExitsZero() {
        Map<String, Runnable> checks = new LinkedHashMap<>();
        for (RealManager manager : RealManager.CURRENT) {
            for (Start start : Start.values()) {
                checks.put(manager + ": honest " + start, () -> checkHonest(start, started(manager, start)));
            }
            for (Edit edit : SeededEdits.all(REGISTRY.url(), OTHER.url())) {
                if (edit.managers().contains(manager)) {
                    checks.put(
                            manager + ": seeded " + edit.name(),
                            () -> checkSeeded(edit.change()
                                    .apply(started(manager, edit.start())
                                            .written()
                                            .copy())));
                }
            }
            for (int seed = 0; seed < RANDOM_EDITS; seed++) {
                Random random = new Random(checks.size() * 7919L);
                checks.put(manager + ": random " + seed, () -> checkQuiet(SeededEdits.atRandom(base(manager), random)));
            }
            // The two npms unpack with the same library.
            for (String version : manager == RealManager.NPM_11
                    ? Set.<String>of()
                    : MarkedPackages.oddTarballs().keySet()) {
                checks.put(manager + ": tarball " + version, () -> checkTarball(manager, version));
            }
        }
        // Yarn 1 never finishes unpacking a file that lies outside the top directory.
        checks.remove(RealManager.YARN_1 + ": tarball 1.0.4");
        checks.keySet().removeIf(CHOSEN.asPredicate().negate());
        List<DynamicTest> tests = new ArrayList<>();
        checks.forEach((name, check) -> {
            Future<?> running = THREADS.submit(check);
            tests.add(DynamicTest.dynamicTest(name, () -> {
                try {
                    running.get();
                } catch (ExecutionException e) {
                    throw e.getCause();
                }
            }));
        });
        return tests.stream();
    }

    private static Installed started(RealManager manager, Start start) {
        FutureTask<Installed> install = STARTS.computeIfAbsent(
                List.of(manager, start),
                key -> new FutureTask<>(() ->
                        start == Start.BASE ? BASES.get(manager) : installHonestly(start.change.apply(base(manager)))));
        install.run();
        return Futures.await(install);
    }

    private static <T> CompletableFuture<T> later(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, THREADS);
    }

    private static Draft base(RealManager manager) {
        return BASES.get(manager).written().copy();
    }

    /** The property must not hold merely because every review fails. */
    private static void checkHonest(Start start, Installed head) {
        Reviewed review = review(head.written());
        boolean quiet = start == Start.BASE || start == Start.QUIET;
        assertEquals(quiet, unaccounted(head, review).isEmpty(), head.marks()::toString);
        assertEquals(quiet ? 0 : 1, review.exitCode(), review.text());
    }

    private static void checkSeeded(Draft head) {
        Reviewed review = review(head);
        Installed installed = install(head);
        Set<String> unaccounted = unaccounted(installed, review);
        assertFalse(unaccounted.isEmpty(), () -> "the edit changed nothing: " + installed.result());
        assertNotEquals(0, review.exitCode(), () -> "exit 0 despite " + unaccounted);
    }

    /** Only a review that exits 0 can break the property, so only then is there an install. */
    private static void checkQuiet(Draft head) {
        Reviewed review = review(head);
        if (review.exitCode() == 0) {
            assertEquals(Set.of(), unaccounted(install(head), review), () -> "exit 0 for " + head.lockfile());
        }
    }

    private static void checkTarball(RealManager manager, String version) {
        Installed head = install(base(manager).depend("odd.invalid", version));
        Reviewed review = review(head.written());
        if (review.exitCode() == 0) {
            assertEquals(Set.of(), unaccounted(head, review), "exit 0");
        }
    }

    /** A quiet report accounts for a package's own files if it lists it, and for its script if it observed that. */
    private static Set<String> unaccounted(Installed head, Reviewed review) {
        Set<String> marks = new TreeSet<>(head.marks());
        marks.removeAll(BASES.get(head.written().manager).marks());
        marks.remove("command tool");
        marks.removeIf(mark -> {
            Matcher named = NAMED.matcher(mark);
            String status = named.matches() ? review.statuses().getOrDefault(named.group(1), "") : "";
            return status.equals("observed")
                    ? mark.startsWith("file") || named.group(2) == null
                    : mark.startsWith("file") && status.equals("no-script");
        });
        return marks;
    }

    private static Installed installHonestly(Draft draft) {
        Installed installed = install(draft);
        assertEquals(0, installed.result().exitCode(), installed.result().output());
        return installed;
    }

    /** Returns the files that make a manager run every script, as it does in a project that has approved them. */
    private static Map<String, String> runningEveryScript(RealManager manager) {
        return switch (manager) {
            case PNPM_10, PNPM_12 ->
                Map.of("pnpm-workspace.yaml", "dangerouslyAllowAllBuilds: true\nupdateNotifier: false\n");
            case YARN_1 -> Map.of(".yarnrc", "disable-self-update-check true\n");
            case YARN_4 -> Map.of(".yarnrc.yml", "nodeLinker: node-modules\nenableScripts: true\n", "yarn.lock", "");
            default -> Map.of();
        };
    }

    /** Installs as a developer does, letting the manager bring the lockfile up to date. */
    private static String[] installCommand(RealManager manager) {
        return switch (manager) {
            case NPM_12 -> new String[] {"install", "--dangerously-allow-all-scripts"};
            case YARN_1 -> new String[] {"install", "--non-interactive", "--registry", REGISTRY.url()};
            default -> new String[] {"install"};
        };
    }

    private static Installed install(Draft draft) {
        try {
            Path home = Files.createTempDirectory(work, "home");
            Path project = draft.write(home.resolve("project"));
            Path ran = Files.createFile(home.resolve("marks"));
            Map<String, String> environment = new HashMap<>(draft.environment);
            environment.put("MARKS", ran.toString());
            RealManager.Ending result =
                    draft.manager.run(home, project, REGISTRY, environment, installCommand(draft.manager));
            Set<String> marks = new TreeSet<>(Files.readAllLines(ran));
            try (Stream<Path> files = Files.walk(project)) {
                for (Path file : files.toList()) {
                    if (file.endsWith("mark.sh")) {
                        marks.add("file "
                                + Files.readString(file).split("'", -1)[1].substring("ran ".length()));
                    } else if (file.getParent().endsWith(".bin")) {
                        marks.add("command " + file.getFileName());
                    }
                }
            }
            Draft written = draft.copy();
            Path lockfile = project.resolve(draft.manager.lockfile());
            return new Installed(
                    Files.exists(lockfile)
                            ? written.file(draft.manager.lockfile(), Files.readString(lockfile))
                            : written,
                    marks,
                    result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Reviewed review(Draft head) {
        try {
            Path directory = Files.createTempDirectory(work, "review");
            base(head.manager).write(directory.resolve("base"));
            head.write(directory.resolve("head"));
            Map<String, String> environment = Map.of(
                    "HOME", work.toString(), "PATH", System.getenv("PATH"), "npm_config_registry", REGISTRY.url());
            String launcher = System.getenv("BEHAVIORLOCK");
            return launcher == null ? reviewHere(directory, environment) : reviewWith(launcher, directory, environment);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Reviewed reviewHere(Path directory, Map<String, String> environment) {
        try (BehaviorLock lock = BehaviorLock.builder()
                .policy(Policy.builder().phases(List.of(Phase.LIFECYCLE)).build())
                .environment(environment)
                .build()) {
            Report report = lock.review(DependencyUpdate.builder()
                    .directory(directory)
                    .baseFile(Path.of("base"))
                    .headFile(Path.of("head"))
                    .build());
            Map<String, String> statuses = new HashMap<>();
            report.packages()
                    .forEach(row -> statuses.put(
                            row.name() + "@" + row.to().orElse(""), row.status().id()));
            return new Reviewed(
                    report.exitCode(ReviewLevel.HIGH),
                    statuses,
                    report.packages() + " "
                            + report.added().stream()
                                    .map(added -> added.ruleId() + " "
                                            + added.behavior().target())
                                    .toList());
        } catch (BehaviorLockException e) {
            return new Reviewed(2, Map.of(), e.getMessage());
        }
    }

    private static Reviewed reviewWith(String launcher, Path directory, Map<String, String> environment)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        launcher,
                        "review",
                        "--base",
                        "./base",
                        "--head",
                        "./head",
                        "--format",
                        "json",
                        "--output",
                        "report.json")
                .directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        RealManager.Ending result = RealManager.finish(builder);
        Map<String, String> statuses = new HashMap<>();
        Path report = directory.resolve("report.json");
        if (Files.exists(report)) {
            for (JsonValue row : Json.read(Files.readAllBytes(report), "report.json")
                    .get("packages")
                    .items()) {
                statuses.put(
                        row.get("name").asString() + "@"
                                + row.find("to").map(JsonValue::asString).orElse(""),
                        row.get("status").asString());
            }
        }
        return new Reviewed(result.exitCode(), statuses, result.output());
    }
}
