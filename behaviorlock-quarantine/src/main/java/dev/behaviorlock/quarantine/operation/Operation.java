package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.isolation.Limits;
import java.util.Map;
import java.util.Set;

/**
 * One versioned, typed thing that may be done to untrusted input. An implementation is trusted code on the host. It
 * MUST be thread-safe, MUST run the input's code only through its {@link OperationContext}, and MUST treat whatever
 * comes out of the sandbox as untrusted. Methods that a later release adds will have defaults.
 */
public interface Operation {
    /** The input that an operation works on. A later release may add kinds. */
    enum Needs {
        /** A tree, with or without a patch. */
        TREE,
        /** A tree and a patch. */
        PATCH,
        /** One file, which is placed at {@code /work/input}. */
        FILE
    }

    /** Returns {@code name/vN}. Another meaning of a pass needs another version. */
    String id();

    /** Returns the input that it works on. */
    Needs needs();

    /** Returns the limits of each of its runs. The policy's limits can only lower them. There is never a network. */
    Limits limits();

    /** Returns how much input it accepts. */
    default Bounds bounds() {
        return Bounds.builder().build();
    }

    /** Returns the options that it takes, each with a pattern for its whole value. Any other is refused. */
    default Map<String, String> options() {
        return Map.of();
    }

    /** Returns the names of subdirectories that are left out when the tree is a plain directory. */
    default Set<String> skippedDirectories() {
        return Set.of();
    }

    /**
     * Does the work. By now the input is read and bound, the patch is applied, and a head, if named, was matched.
     *
     * @throws OperationException to end with one reason
     */
    Outcome run(OperationContext context);
}
