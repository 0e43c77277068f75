package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.npm.approve.Decision;
import dev.behaviorlock.npm.approve.ScriptAccount;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The install scripts of one version in a project, with what there is to decide by. Its texts are untrusted.
 *
 * @param name the package's name in the registry
 * @param version the version in the lockfile
 * @param commands each command by its event, such as {@code postinstall}
 * @param otherPlatform in words, the systems that it is for if it is not installed on this one. It was still run on Linux
 * @param isApproved whether the project approves it, by its version or by its name
 * @param isApprovedByName whether the project approves every version of the package
 * @param isDenied whether the project denies it
 * @param summary what the scripts did, in a line; empty if they were not run
 * @param approvedVersion the other version that it is compared with: the pinned one, or that of {@link ScriptApprovals#listSince}
 * @param sinceApproved the package's own changes since that version; empty unless both were observed whole
 * @param loadsWithout whether its entry point loads when its scripts have not run; empty if it has none or that was not tried
 * @param loading the same in words, with the reason when that is empty; no text if it was not asked
 * @param problems what kept it, or its approved version, from being observed
 */
public record InstallScript(
        String name,
        String version,
        Map<String, String> commands,
        Optional<String> otherPlatform,
        boolean isApproved,
        boolean isApprovedByName,
        boolean isDenied,
        Optional<String> summary,
        Optional<String> approvedVersion,
        Optional<Comparison> sinceApproved,
        Optional<Boolean> loadsWithout,
        String loading,
        List<String> problems) {
    static InstallScript of(ScriptAccount account) {
        return new InstallScript(
                account.scripted().name(),
                account.scripted().version(),
                account.scripted().scripts(),
                account.scripted().otherPlatform(),
                account.decision().approves(),
                account.decision() == Decision.APPROVED_BY_NAME,
                account.decision() == Decision.DENIED,
                account.trial().summary(),
                account.approvedVersion(),
                account.trial().sinceApproved(),
                account.trial().loadsWithout(),
                account.trial().loading(),
                account.trial().problems());
    }

    @Override
    public String toString() {
        return name + "@" + version;
    }
}
