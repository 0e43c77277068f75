package dev.behaviorlock.report;

import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A JSON report of schema 3.1.0 or a later 3.x, or a line of a batch's output, read back into objects.
 *
 * <p>A report is no evidence, and nothing is verified. Its profiles hold only what the JSON says of each side, such as
 * its subject, its steps and the behaviors that were listed. So they cannot be compared again, and their digests are
 * not those of the observed profiles.
 */
public final class SavedReport {
    private static final long MAX_BYTES = 1L << 30;

    private final Report report;
    private final Optional<String> older;
    private final Optional<String> newer;

    /** The line of a batch's pair that could not be observed. */
    private record FailedPair(
            @JsonField(name = "old") String older,
            @JsonField(name = "new") String newer,
            Notice error,
            Optional<FailureReason> failureReason) {
        Report toReport() {
            PackageChange failed = PackageChange.builder()
                    .name(newer)
                    .status(ChangeStatus.FAILED)
                    .failureReason(failureReason)
                    .addDetails(error)
                    .build();
            return Report.builder()
                    .title(NoticeKind.TITLE_PAIR.of(older, newer))
                    .addPackages(failed)
                    .build();
        }
    }

    private SavedReport(JsonValue json) {
        this.older = json.find("old").map(JsonValue::asString);
        this.newer = json.find("new").map(JsonValue::asString);
        boolean failed = json.find("status").map(JsonValue::asString).equals(Optional.of("failed"));
        this.report = failed ? json.toIgnoringUnknown(FailedPair.class).toReport() : ReportJson.read(json);
    }

    /**
     * Reads a report, or one line of a batch.
     *
     * @throws dev.behaviorlock.api.BehaviorLockException if it is neither, naming the field at fault
     */
    public static SavedReport parse(String json) {
        return parse(json, "the report");
    }

    private static SavedReport parse(String json, String name) {
        return new SavedReport(Json.read(json.getBytes(StandardCharsets.UTF_8), name));
    }

    /** Reads a file that {@link ReportFormat#JSON} wrote. It fails as {@link #parse} does. */
    public static SavedReport read(Path file) {
        return new SavedReport(Json.read(file, MAX_BYTES));
    }

    /** Reads every line of a batch's output, in order. It fails as {@link #parse} does, and names the line. */
    public static List<SavedReport> readBatch(Path file) {
        List<SavedReport> reports = new ArrayList<>();
        int number = 0;
        for (String line :
                TextFiles.decode(RegularFiles.read(file, MAX_BYTES)).lines().toList()) {
            number++;
            if (!line.isBlank()) {
                reports.add(parse(line, file + ":" + number));
            }
        }
        return List.copyOf(reports);
    }

    /** Returns the report. That of a pair which failed is incomplete, and its one package has the error as its detail. */
    public Report report() {
        return report;
    }

    /** Returns the old side of a batch's pair, as the batch was given it; empty for a plain report. */
    public Optional<String> older() {
        return older;
    }

    /** Returns the new side of a batch's pair, as the batch was given it; empty for a plain report. */
    public Optional<String> newer() {
        return newer;
    }
}
