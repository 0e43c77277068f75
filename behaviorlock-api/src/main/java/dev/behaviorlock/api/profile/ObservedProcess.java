package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.JsonField;
import java.util.List;
import java.util.Optional;

/**
 * One process in the tree of a step. Threads are not processes.
 *
 * @param pid its id as the trace numbers it
 * @param parent the id of the process that created it, or 0 for the root of a step
 * @param owner the package whose step started it
 * @param script that step's name
 * @param command the last command line that it ran, bounded; empty when it started no program
 * @param exitCode its exit code, when the trace shows one
 */
public record ObservedProcess(
        long pid,
        long parent,
        @JsonField(name = "package") String owner,
        String script,
        List<String> command,
        Optional<Integer> exitCode) {

    public ObservedProcess {
        command = List.copyOf(command);
    }
}
