package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.evidence.ProfileStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A result on the disk: {@code R}, each artifact as {@code R.NAME}, and each profile as {@code R.SIDE.profile.json}. */
record ResultFiles(Path file) {
    static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,39}");

    Path artifact(String name) {
        return file.resolveSibling(file.getFileName() + "." + name);
    }

    Path profile(String side) {
        return artifact(side + ".profile.json");
    }

    /** Fails before the work if the result could not be written, or would take the place of its own input. */
    void requireWritable(Request request) {
        AtomicFile.requireReplaceable(file);
        for (Path input :
                Stream.concat(request.patch().stream(), request.file().stream()).toList()) {
            if (isSameFile(input, file)) {
                throw new BehaviorLockException(
                        "the result would replace its input " + input + "; name another output");
            }
        }
    }

    /** Writes the result last, so that it never names an artifact that is not there yet. */
    void write(PendingResult pending, Result result, ProfileStore store) {
        pending.attachments.forEach((name, content) -> AtomicFile.writePrivate(artifact(name), content));
        pending.profiles.forEach((side, stored) -> store.copy(stored, profile(side)));
        AtomicFile.writePrivate(file, result.json());
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }
}
