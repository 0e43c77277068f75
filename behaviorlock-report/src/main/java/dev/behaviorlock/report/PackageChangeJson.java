package dev.behaviorlock.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.List;
import java.util.Optional;

/**
 * A review's package in the JSON report.
 *
 * @param detail {@code notices} in words
 */
record PackageChangeJson(
        String name,
        @JsonField(nullIfEmpty = true) Optional<String> from,
        @JsonField(nullIfEmpty = true) Optional<String> to,
        ChangeStatus status,
        Optional<SkipReason> skipReason,
        Optional<FailureReason> failureReason,
        Optional<Boolean> retryable,
        String detail,
        Optional<List<Notice>> notices,
        boolean cached,
        Optional<SourceLocation> location,
        Optional<List<String>> dependencyPath,
        Optional<Boolean> development,
        Optional<Integer> changedFunctions,
        Optional<Integer> changedFunctionsRun,
        Optional<Integer> changedBranches,
        Optional<Integer> changedBranchesRun,
        Optional<Integer> changedBranchesRead) {
    /** @param receipt the package's receipt, if it counts functions */
    static PackageChangeJson of(PackageChange change, Optional<Receipt> receipt) {
        return new PackageChangeJson(
                change.name(),
                change.from(),
                change.to(),
                change.status(),
                change.skipReason(),
                change.failureReason(),
                change.failureReason().map(FailureReason::isRetryable),
                NoticeWording.details(change).raw(),
                Optional.of(change.details()),
                change.cached(),
                change.location(),
                Optional.of(change.dependencyPath()),
                change.development(),
                receipt.map(Receipt::changedFunctions),
                receipt.map(Receipt::changedFunctionsRun),
                receipt.flatMap(Receipt::changedBranches),
                receipt.flatMap(Receipt::changedBranchesRun),
                receipt.flatMap(Receipt::changedBranchesRead));
    }

    PackageChange toChange() {
        List<Notice> details = NoticeJson.orSentences(notices, detail.isEmpty() ? List.of() : List.of(detail));
        return new PackageChange(
                name,
                from,
                to,
                status,
                skipReason,
                failureReason,
                details,
                cached,
                location,
                dependencyPath.orElse(List.of()),
                development);
    }
}
