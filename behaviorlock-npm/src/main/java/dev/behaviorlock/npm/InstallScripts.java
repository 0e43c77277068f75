package dev.behaviorlock.npm;

import java.util.List;

/**
 * The install scripts that a call of {@link ScriptApprovals} was about, as it left them.
 *
 * @param scripts by name and version
 * @param notes sentences for the reader: what was written or held back, and what the package manager does besides
 * @param failures a sentence for each package whose tarball could not be read, and which may have a script
 */
public record InstallScripts(List<InstallScript> scripts, List<String> notes, List<String> failures) {
    /** Returns false when a tarball could not be read, or a script could not be observed. */
    public boolean isComplete() {
        return failures.isEmpty()
                && scripts.stream().allMatch(script -> script.problems().isEmpty());
    }
}
