package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.code.CodeListing.ListedFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last step of a new version's exercise, in which {@code results.cjs} calls both versions with the same arguments. The old one
 * needs no sandbox of its own, because its files that differ take the place of the new ones. The step is not observed, since the
 * old version's acts are not the new one's. It comes last, so that nothing which is observed can be changed from it.
 *
 * @param entries what follows the package's name in the specifiers that are loaded
 * @param files those that differ and that Node could load
 * @param tests the first that changed, whose calls are tried too
 */
record ResultStep(
        TreePackage subject, TreePackage old, List<String> entries, List<ListedFile> files, List<String> tests) {
    private static final int MAX_ENTRIES = 5;
    private static final int MAX_TESTS = 5;
    private static final int MAX_FILES = 2000;
    private static final long MAX_BYTES = 64L << 20;

    /** The part of a version that a caret range keeps, such as {@code 4} or {@code 0.3}. */
    private static final Pattern MAJOR = Pattern.compile("(?:0\\.){0,2}[0-9]+");

    /** Returns the step, unless the old version cannot be put in place or no module's code changed. */
    static Optional<ResultStep> plan(TreePackage subject, TreePackage old, CodeListing listing) {
        List<String> entries = listing.entryPoints().stream()
                .filter(entry -> entry.kind().equals("module") && entry.name().startsWith(subject.name()))
                .filter(entry -> entry.name().equals(subject.name())
                        || listing.file(entry.path()).change().equals("changed"))
                .map(entry -> entry.name().substring(subject.name().length()))
                .filter(subpath -> !subpath.endsWith(".json"))
                .distinct()
                .limit(MAX_ENTRIES)
                .toList();
        List<ListedFile> files = listing.files().stream()
                .filter(file -> !file.change().equals("same") && file.isCounted())
                .toList();
        List<String> tests = listing.files().stream()
                .filter(file -> file.isNewOrChanged() && file.role().equals("test"))
                .map(ListedFile::path)
                .limit(MAX_TESTS)
                .toList();
        ResultStep step = new ResultStep(subject, old, entries, files, tests);
        boolean fits = files.size() <= MAX_FILES
                && files.stream()
                                .filter(ResultStep::isInOld)
                                .mapToLong(step::sizeInOld)
                                .sum()
                        <= MAX_BYTES;
        return listing.changesModules() && fits && step.sharesDependencies() ? Optional.of(step) : Optional.empty();
    }

    /** The old version runs on the new one's dependencies, and with another major version of one it would give wrong results. */
    private boolean sharesDependencies() {
        Map<String, String> now = subject.manifest().dependencies();
        return old.manifest().dependencies().entrySet().stream()
                .allMatch(
                        then -> major(then.getValue()).equals(major(now.getOrDefault(then.getKey(), then.getValue()))));
    }

    private static String major(String versionOrRange) {
        Matcher major = MAJOR.matcher(versionOrRange);
        return major.find() ? major.group() : "";
    }

    private static boolean isInOld(ListedFile file) {
        return !file.change().equals("added");
    }

    private long sizeInOld(ListedFile file) {
        return FileNames.resolve(old.directory(), file.path()).toFile().length();
    }

    PlannedStep step(Toolchain toolchain, String node) {
        return new PlannedStep(
                subject.name(),
                ExerciseStep.RESULTS,
                "compare results with " + old.version(),
                false,
                ExerciseDriver.ownScript(
                        toolchain,
                        node,
                        "--use-openssl-ca",
                        "--no-warnings",
                        ExerciseDriver.DIRECTORY + "results.cjs"));
    }

    /** @param root the package's directory in the sandbox, with a slash at its end */
    List<Input> inputs(String root) {
        List<Input> inputs = new ArrayList<>();
        List<Object> planned = new ArrayList<>();
        for (ListedFile file : files) {
            if (isInOld(file)) {
                Path stored = FileNames.resolve(old.directory(), file.path());
                byte[] content = FileException.attempt("read", stored, () -> Files.readAllBytes(stored));
                inputs.add(Input.file(ExerciseDriver.DIRECTORY + "old/" + planned.size(), content, 0644));
            }
            boolean isReached = file.isReached() && !file.path().equals("package.json");
            planned.add(Json.object("path", file.path(), "isInOld", isInOld(file), "isReached", isReached));
        }
        boolean sameMajor = major(old.version()).equals(major(subject.version()));
        Object plan = Json.object(
                "root",
                root,
                "entries",
                entries,
                "versions",
                List.of(old.version(), subject.version()),
                "sameMajor",
                sameMajor,
                "tests",
                tests,
                "files",
                planned);
        inputs.add(Input.file(ExerciseDriver.DIRECTORY + "results.json", Json.writeLine(plan), 0444));
        return inputs;
    }
}
