package dev.behaviorlock.api.report;

import java.util.List;

/**
 * What an update changes for its caller, as far as calling both versions with the same arguments showed. It comes from inside
 * Node, so the package chose every text and can withhold any.
 *
 * @param examples at most three, the simplest first
 * @param exportsAdded a bounded list of the exports that only the new version has. That of a subpath is written {@code subpath.name}
 * @param exportsRemoved the same for the old version
 */
public record ResultChanges(List<Example> examples, List<String> exportsAdded, List<String> exportsRemoved) {
    public ResultChanges {
        examples = List.copyOf(examples);
        exportsAdded = List.copyOf(exportsAdded);
        exportsRemoved = List.copyOf(exportsRemoved);
    }

    /**
     * A call for which the versions differ. A result is written as Node's {@code util.inspect} prints it, after {@code resolves to} for
     * a promise, or as {@code throws} and the error.
     *
     * @param call a JavaScript expression that loads the package and calls it with plain data, such as {@code require("ms")("1y")}
     */
    public record Example(String call, String before, String after) {}
}
