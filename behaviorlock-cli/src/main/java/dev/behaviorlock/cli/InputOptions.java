package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name the input of a quarantine operation: the one to run, or the one that a result must be for. */
class InputOptions {
    @Option(names = "--repo", paramLabel = "DIR")
    @Nullable
    Path repository;

    @Option(names = "--repo-name", paramLabel = "NAME")
    @Nullable
    String repositoryName;

    @Option(names = "--base", paramLabel = "COMMIT")
    @Nullable
    String base;

    @Option(names = "--head", paramLabel = "COMMIT")
    @Nullable
    String head;

    @Option(names = "--patch", paramLabel = "FILE")
    @Nullable
    Path patch;

    @Option(names = "--patch-sha256", paramLabel = "HEX")
    @Nullable
    String patchSha256;

    @Option(names = "--file", paramLabel = "FILE")
    @Nullable
    Path file;

    @Nullable
    Digest patchDigest() {
        try {
            return patchSha256 == null
                    ? null
                    : Digest.parse("sha256:"
                            + patchSha256.strip().toLowerCase(Locale.ROOT).replaceFirst("^sha256:", ""));
        } catch (IllegalArgumentException e) {
            throw new BehaviorLockException(
                    "--patch-sha256 cannot be '" + patchSha256 + "'. Give the 64 digits that sha256sum prints.", e);
        }
    }
}
