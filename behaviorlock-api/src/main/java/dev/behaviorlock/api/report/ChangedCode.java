package dev.behaviorlock.api.report;

import java.util.List;
import java.util.Optional;

/**
 * One version's code diff, with the account of what ran. A {@link Receipt} has the counts of the same. Paths are relative to the
 * package, lines and columns count from 1, and the package chose every name.
 *
 * @param files the added and changed files
 * @param functions the changed functions. One that several builds of the package hold is listed once
 * @param branches the changed branches. Evidence of a release that did not count them has none
 * @param results what calling both versions showed; empty when they were not compared
 */
public record ChangedCode(
        List<ChangedFile> files,
        List<ChangedFunction> functions,
        List<ChangedBranch> branches,
        Optional<ResultChanges> results) {
    /** Where a changed file or branch ends in the account. */
    public enum Row {
        /** It ran under the trace, as published or forced. */
        RAN,
        /** It did not run, and no capability is within its reach. */
        READ,
        /** Documents, data, source maps, type declarations, and tests and examples that nothing loads. */
        NO_CODE,
        /** Native code, WebAssembly, a jar, or a script in another language. */
        FOREIGN,
        /** It could act or could not be read, and it did not run. */
        OPEN
    }

    /** A file. JavaScript that was parsed is {@link Row#READ}, and its branches have rows of their own. */
    public record ChangedFile(String path, boolean added, Row row) {}

    /** A function, with the capabilities in its own text. Its name is empty if it has none. */
    public record ChangedFunction(
            String path, int line, int column, String name, boolean ran, List<Capability> capabilities) {}

    /**
     * A function's body, a file's top level, an arm of a condition, a loop's body or a {@code catch}, at its first statement. A branch
     * inside it is listed apart.
     *
     * @param function the name of its function; empty at the top level
     * @param couldAct whether a capability is within its reach, through the functions that it calls too
     * @param capabilities those in its own text
     */
    public record ChangedBranch(
            String path,
            int line,
            int column,
            String function,
            boolean couldAct,
            Row row,
            List<Capability> capabilities) {}

    /**
     * Something that a new statement could do, as read from its text.
     *
     * @param kind {@code network}, {@code process}, {@code eval}, {@code file-write}, {@code secret}, {@code wallet}, {@code host} or
     *     {@code encoded}. A later release may add kinds
     * @param detail the function, location or host
     * @param isNew whether the other version has nothing like it
     */
    public record Capability(String kind, String detail, int line, int column, boolean isNew) {}
}
