package dev.behaviorlock.cli;

import dev.behaviorlock.npm.DependencyUpdate;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The two sides of {@code review} and {@code accept}. */
final class UpdateOptions {
    /** Whether a file exists does not decide: a pull request could add one that is named like the base branch. */
    private static final Pattern PATH =
            Pattern.compile("(?is)\\.\\.?|(\\.{0,2}|[a-z]:)[/\\\\].*|.*\\.(json|ya?ml|lockb?)");

    @Option(names = "--base", required = true, paramLabel = "LOCKFILE_OR_GIT_REF")
    String base = "";

    @Option(names = "--head", required = true, paramLabel = "LOCKFILE_OR_GIT_REF")
    String head = "";

    @Option(names = "--lockfile", paramLabel = "PATH")
    @Nullable
    String lockfile;

    @Option(names = "--all-lockfiles")
    boolean all;

    private static @Nullable Path file(String side) {
        return PATH.matcher(side).matches() ? Path.of(side) : null;
    }

    DependencyUpdate read() {
        DependencyUpdate.Builder sides =
                DependencyUpdate.builder().lockfile(lockfile).allLockfiles(all);
        Path baseFile = file(base);
        Path headFile = file(head);
        sides = baseFile != null ? sides.baseFile(baseFile) : sides.baseRevision(base);
        sides = headFile != null ? sides.headFile(headFile) : sides.headRevision(head);
        return sides.build();
    }

    /** Returns the files that a report must not replace. */
    List<@Nullable Path> inputs(RunOptions run) {
        Path headFile = file(head);
        Path lock = Path.of("behaviorlock.lock");
        return Arrays.asList(
                file(base), headFile, run.policy.file, lock, headFile == null ? null : headFile.resolveSibling(lock));
    }
}
