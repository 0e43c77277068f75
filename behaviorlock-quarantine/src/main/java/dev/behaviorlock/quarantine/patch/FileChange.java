package dev.behaviorlock.quarantine.patch;

import dev.behaviorlock.git.TreeEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code diff --git} section does. A new file has its own path as {@code from}, and a deleted one as
 * {@code to}. A mode is null, and an id empty, where the patch does not give it; an id may be abbreviated.
 */
public record FileChange(
        Kind kind,
        String from,
        String to,
        TreeEntry.@Nullable Mode oldMode,
        TreeEntry.@Nullable Mode newMode,
        String oldId,
        String newId,
        List<Hunk> hunks) {
    /** The kinds of change. */
    public enum Kind {
        ADD,
        MODIFY,
        DELETE,
        RENAME,
        COPY
    }
}
