package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.RunResult;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/**
 * An operation's view of its input, and its only way to a sandbox. It is valid during {@link Operation#run} and on that
 * thread. Only BehaviorLock implements it, and later releases may add default methods.
 */
public interface OperationContext {
    /** Returns the options that the caller gave. */
    Map<String, String> options();

    /** Returns the SHA-256 of each regular file of the input, after the patch, by path. */
    SortedMap<String, Digest> files();

    /** Returns the paths of the executable ones among those files. */
    Set<String> executables();

    /** Returns the paths that the patch creates, changes or removes. */
    Set<String> changedPaths();

    /**
     * Runs a program, untraced and unable to start a process, on a private copy of the input after the patch.
     *
     * @return a run that ended by itself, with whatever exit code
     * @throws OperationException if a limit ended it
     */
    RunResult run(NodeProgram program);

    /**
     * Runs a program that may start processes, traced and among decoys, once before and once after the patch. The
     * profiles, their evidence and the report become part of the result, which fails when the report reaches the
     * policy's threshold and is blocked when a run is incomplete. It may be called once.
     */
    Observation observe(NodeProgram program);

    /** Keeps bytes beside the result, which names their digest. The name is lower-case letters, digits and hyphens. */
    void attach(String name, byte[] content);
}
