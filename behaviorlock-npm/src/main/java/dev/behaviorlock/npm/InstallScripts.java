package dev.behaviorlock.npm;

import dev.behaviorlock.npm.approve.ApprovalTask;
import java.util.List;

/** The install scripts that a call of {@link ScriptApprovals} was about, as it left them. */
public final class InstallScripts {
    private final ApprovalTask.Result result;

    InstallScripts(ApprovalTask.Result result) {
        this.result = result;
    }

    /** Returns them by name and version. */
    public List<InstallScript> scripts() {
        return result.accounts().stream().map(InstallScript::new).toList();
    }

    /** Returns sentences for the reader: what was written or held back, and what the package manager does besides. */
    public List<String> notes() {
        return result.notes();
    }

    /** Returns a sentence for each package whose tarball could not be read, and which may have a script. */
    public List<String> failures() {
        return List.copyOf(result.failures());
    }

    /** Returns false when a tarball could not be read, or a script could not be observed. */
    public boolean isComplete() {
        return result.failures().isEmpty()
                && result.accounts().stream()
                        .allMatch(account -> account.trial().problems().isEmpty());
    }
}
