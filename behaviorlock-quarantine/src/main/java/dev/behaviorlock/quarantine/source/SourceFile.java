package dev.behaviorlock.quarantine.source;

import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.git.TreeEntry;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One file, link or submodule of a tree.
 *
 * @param id its git object id
 * @param content reads the bytes of a regular file
 */
public record SourceFile(TreeEntry.Mode mode, String id, Supplier<byte[]> content) {
    /** Returns a file that is held in memory. */
    public static SourceFile of(TreeEntry.Mode mode, byte[] content, ObjectFormat format) {
        return new SourceFile(mode, format.id("blob", content), () -> content);
    }

    static boolean areSame(@Nullable SourceFile one, @Nullable SourceFile other) {
        return one != null && other != null && one.mode == other.mode && one.id.equals(other.id);
    }
}
