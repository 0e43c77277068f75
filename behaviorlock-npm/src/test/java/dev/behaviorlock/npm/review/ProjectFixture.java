package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.report.NoticeWording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A loopback registry, a home directory that points at it, and projects with model-written dependencies. */
abstract class ProjectFixture {
    static final String READS_NPMRC = "require('fs').readFileSync(require('os').homedir() + '/.npmrc')";

    final TestRegistry registry = TestRegistry.start("/npm/", "token-0123456789abcdef");
    final List<String> progress = new CopyOnWriteArrayList<>();
    Policy policy = installScripts().build();

    @TempDir
    Path home;

    @BeforeEach
    void configure() {
        write(home.resolve(".npmrc"), registry.npmrc() + "\nfetch-retries=0\n");
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    /** Most tests are about install scripts, and would only be slower in the default phases. */
    static Policy.Builder installScripts() {
        return Policy.builder().phases(List.of(Phase.LIFECYCLE));
    }

    static String looksUp(String host) {
        return "require('dns').lookup('" + host + "', () => {})";
    }

    static FixturePackage scripted(String name, String version, String code) {
        return FixturePackage.named(name, version)
                .script("postinstall", "node s.js")
                .file("s.js", code);
    }

    static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Publishes the packages and writes a lockfile of them. */
    Path project(String directory, Lockfiles kind, FixturePackage... packages) {
        registry.publish(packages);
        return write(home.resolve(directory).resolve(kind.file), kind.of(packages));
    }

    Path base(FixturePackage... packages) {
        return project("base", Lockfiles.NPM, packages);
    }

    Path head(FixturePackage... packages) {
        return project("head", Lockfiles.NPM, packages);
    }

    void git(Path repository, String... arguments) throws Exception {
        ProcessBuilder git = new ProcessBuilder("git", "-c", "user.name=t", "-c", "user.email=t@example.invalid");
        git.command().addAll(List.of(arguments));
        git.environment().put("HOME", home.toString());
        Process process =
                git.directory(repository.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
    }

    void commit(Path repository) throws Exception {
        git(repository, "add", "-A");
        git(repository, "commit", "-qm", "change");
    }

    BehaviorLock.Builder builder() {
        return BehaviorLock.builder()
                .environment(Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")))
                .listener(progress::add)
                .policy(policy);
    }

    Report with(Function<BehaviorLock, Report> command) {
        progress.clear();
        try (BehaviorLock lock = builder().build()) {
            return command.apply(lock);
        }
    }

    DependencyUpdate update(Path base, Path head) {
        return DependencyUpdate.builder()
                .directory(home)
                .baseFile(base)
                .headFile(head)
                .build();
    }

    Report review(Path base, Path head) {
        return with(lock -> lock.review(update(base, head)));
    }

    /** Returns the findings of high and above, with any repeats. */
    static List<String> findings(Report report) {
        return report.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.HIGH))
                .map(finding -> finding.behavior().owner() + " " + finding.ruleId() + " "
                        + finding.behavior().target())
                .sorted()
                .toList();
    }

    static List<String> rows(Report report) {
        return report.packages().stream()
                .map(row -> row.name() + " " + row.from().orElse("-") + " "
                        + row.to().orElse("-") + " " + row.status().name())
                .toList();
    }

    /** Notices count in their words. */
    static void contains(Object found, String part) {
        String text = inWords(found);
        assertTrue(text.contains(part), () -> "no '" + part + "' in " + text);
    }

    private static String inWords(Object found) {
        if (found instanceof List<?> items) {
            return items.stream().map(ProjectFixture::inWords).toList().toString();
        } else if (found instanceof PackageChange change) {
            return change + inWords(change.details());
        }
        return found instanceof Notice notice ? NoticeWording.text(notice) : found.toString();
    }

    static void refused(String cause, Runnable action) {
        String message = assertThrows(BehaviorLockException.class, action::run).getMessage();
        contains(message, cause);
        assertFalse(Pattern.compile(" --[a-z]|`behaviorlock ").matcher(message).find(), message);
    }
}
