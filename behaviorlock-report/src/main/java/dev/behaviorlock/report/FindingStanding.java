package dev.behaviorlock.report;

import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.Finding;
import java.util.List;

/** Whether a finding counts towards the exit code, and if not, what excuses it. */
enum FindingStanding {
    OPEN("open"),
    ACCEPTED_NOW("accepted by this change"),
    ACCEPTED("accepted"),
    WAIVED("waived");

    private final String words;

    FindingStanding(String words) {
        this.words = words;
    }

    static FindingStanding of(Finding finding) {
        if (finding.waiver().isPresent()) {
            return WAIVED;
        }
        return finding.acceptance()
                .map(acceptance -> acceptance == Acceptance.BASE ? ACCEPTED : ACCEPTED_NOW)
                .orElse(OPEN);
    }

    /** Returns those that do not count, the one that a code owner must check first. */
    static List<FindingStanding> excused() {
        return List.of(ACCEPTED_NOW, ACCEPTED, WAIVED);
    }

    String words() {
        return words;
    }

    List<ReportedFinding> among(List<ReportedFinding> entries) {
        return entries.stream().filter(entry -> of(entry.finding()) == this).toList();
    }
}
