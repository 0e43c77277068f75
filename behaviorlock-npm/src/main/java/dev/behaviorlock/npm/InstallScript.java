package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.npm.approve.Decision;
import dev.behaviorlock.npm.approve.ScriptAccount;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The install scripts of one version in a project, with what there is to decide by. Its texts are untrusted. */
public final class InstallScript {
    private final ScriptAccount account;

    InstallScript(ScriptAccount account) {
        this.account = account;
    }

    /** Returns the package's name in the registry. */
    public String name() {
        return account.scripted().name();
    }

    /** Returns the version in the lockfile. */
    public String version() {
        return account.scripted().version();
    }

    /** Returns each command by its event, such as {@code postinstall}. */
    public Map<String, String> commands() {
        return account.scripted().scripts();
    }

    /** Returns, in words, the systems that it is for if it is not installed on this one. It was still run on Linux. */
    public Optional<String> otherPlatform() {
        return account.scripted().otherPlatform();
    }

    /** Returns whether the project approves it, by its version or by its name. */
    public boolean isApproved() {
        return account.decision().approves();
    }

    /** Returns whether the project approves every version of the package. */
    public boolean isApprovedByName() {
        return account.decision() == Decision.APPROVED_BY_NAME;
    }

    /** Returns whether the project denies it. */
    public boolean isDenied() {
        return account.decision() == Decision.DENIED;
    }

    /** Returns what the scripts did, in a line; empty if they were not run. */
    public Optional<String> summary() {
        return account.trial().summary();
    }

    /** Returns the other version that it is compared with: the pinned one, or that of {@link ScriptApprovals#listSince}. */
    public Optional<String> approvedVersion() {
        return account.approvedVersion();
    }

    /** Returns the package's own changes since {@link #approvedVersion()}; empty unless both were observed whole. */
    public Optional<Comparison> sinceApproved() {
        return account.trial().sinceApproved();
    }

    /** Returns whether its entry point loads when its scripts have not run; empty if it has none or that was not tried. */
    public Optional<Boolean> loadsWithout() {
        return account.trial().loadsWithout();
    }

    /** Returns {@link #loadsWithout()} in words, with the reason when that is empty; no text if it was not asked. */
    public String loading() {
        return account.trial().loading();
    }

    /** Returns what kept it, or its approved version, from being observed. */
    public List<String> problems() {
        return account.trial().problems();
    }

    @Override
    public String toString() {
        return account.scripted().id();
    }
}
