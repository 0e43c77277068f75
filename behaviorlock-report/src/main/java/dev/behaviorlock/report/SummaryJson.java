package dev.behaviorlock.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.Verdict;
import dev.behaviorlock.api.value.JsonField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a gate reads of the JSON report. It does not depend on the caller's threshold.
 *
 * @param verdict empty only in a report from before schema 3.3.0
 * @param counts the open additions by level, and those that are waived or accepted
 */
record SummaryJson(
        Optional<Verdict> verdict,
        Optional<FailureReason> failureReason,
        Optional<Boolean> retryable,
        boolean reviewRequired,
        ReviewLevel highestReviewLevel,
        boolean complete,
        boolean observed,
        Map<String, Integer> counts,
        @JsonField(nullIfEmpty = true) Optional<Long> changedFunctions,
        @JsonField(nullIfEmpty = true) Optional<Long> changedFunctionsRun,
        @JsonField(nullIfEmpty = true) Optional<Long> changedBranches,
        @JsonField(nullIfEmpty = true) Optional<Long> changedBranchesRun,
        @JsonField(nullIfEmpty = true) Optional<Long> changedBranchesRead,
        String result) {
    static SummaryJson of(Report report, ReceiptSummaries receipts) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        List.of("critical", "high", "medium", "low", "waived", "accepted").forEach(name -> counts.put(name, 0));
        for (Finding finding : report.added()) {
            String excuse = finding.waiver().isPresent() ? "waived" : "accepted";
            counts.merge(finding.isOpen() ? finding.reviewLevel().id() : excuse, 1, Integer::sum);
        }
        return new SummaryJson(
                Optional.of(report.verdict()),
                report.failureReason(),
                report.failureReason().map(FailureReason::isRetryable),
                report.reviewRequired(),
                report.highestReviewLevel(),
                report.isComplete(),
                report.isObserved(),
                counts,
                receipts.sum(receipt -> Optional.of(receipt.changedFunctions())),
                receipts.sum(receipt -> Optional.of(receipt.changedFunctionsRun())),
                receipts.sum(Receipt::changedBranches),
                receipts.sum(Receipt::changedBranchesRun),
                receipts.sum(Receipt::changedBranchesRead),
                Headline.of(report, ReviewLevel.HIGH).text());
    }
}
