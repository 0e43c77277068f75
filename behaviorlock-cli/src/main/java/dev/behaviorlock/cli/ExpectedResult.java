package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.quarantine.ResultBinding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code verify} that say which quarantine result is expected. */
final class ExpectedResult extends InputOptions {
    private static final long MAX_BYTES = 1L << 30;

    @Option(names = "--operation", paramLabel = "ID")
    @Nullable
    String operation;

    /** Returns nothing when no option is given. */
    Optional<ResultBinding> read() {
        if ((repository != null && repositoryName != null) || (patch != null && patchSha256 != null)) {
            throw new BehaviorLockException(
                    "give one of --repo and --repo-name, and one of --patch and --patch-sha256");
        }
        ResultBinding binding = ResultBinding.builder()
                .operation(operation)
                .repository(repository == null ? repositoryName : name(repository))
                .base(commit("--base", base))
                .head(commit("--head", head))
                .patch(patchSha256 == null ? digest(patch) : patchDigest())
                .file(digest(file))
                .build();
        return Optional.of(binding)
                .filter(given -> !given.equals(ResultBinding.builder().build()));
    }

    private static String name(Path repository) {
        try {
            return repository.toRealPath().toString();
        } catch (IOException onAnotherMachine) {
            return repository.toString();
        }
    }

    private static @Nullable String commit(String option, @Nullable String id) {
        if (id != null && !id.matches("\\p{XDigit}{40}|\\p{XDigit}{64}")) {
            throw new BehaviorLockException(
                    option + " cannot be '" + id + "'. Give the full id that 'git rev-parse' prints.");
        }
        return id == null ? null : id.toLowerCase(Locale.ROOT);
    }

    private static @Nullable Digest digest(@Nullable Path file) {
        return file == null ? null : Digest.of(RegularFiles.read(file, MAX_BYTES));
    }
}
