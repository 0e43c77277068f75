package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import org.jspecify.annotations.Nullable;

/**
 * Where CI gets BehaviorLock. What is null stays a placeholder in the files that {@link ProjectSetup} writes.
 *
 * @param action the copy on GitHub whose actions the workflows use, as {@code OWNER/REPOSITORY@COMMIT}
 * @param archive the address of a release's archive. Without one, GitHub's actions build from source
 * @param sha256 that archive's checksum
 */
public record CiSource(
        @Nullable String action,
        @Nullable String archive,
        @Nullable String sha256) {
    /** Refuses whatever would mean something else inside a workflow or a script. */
    public CiSource {
        if (action != null && !action.matches("[\\w.-]+/[\\w.-]+@[\\w./-]+")) {
            throw new BehaviorLockException("'" + action + "' names no action. Write OWNER/REPOSITORY@COMMIT.");
        }
        if (archive != null && !archive.matches("(https?|file)://[\\w.~:/%+?=&-]+")) {
            throw new BehaviorLockException("The archive needs a plain https, http or file address, with no password.");
        }
        if ((archive == null) != (sha256 == null) || (sha256 != null && !sha256.matches("\\p{XDigit}{64}"))) {
            throw new BehaviorLockException("Give an archive together with its SHA-256, the 64 digits in SHA256SUMS.");
        }
    }

    String fillIn(String template) {
        String text = template;
        if (action != null) {
            text = text.replaceAll("OWNER/behaviorlock(/.*)@COMMIT", action.replace("@", "$1@"));
        }
        if (archive != null) {
            text = text.replaceAll("(archive(?:: |=))''", "$1'" + archive + "'")
                    .replaceAll("(sha256(?:: |=))''", "$1'" + sha256 + "'");
        }
        return text;
    }
}
