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
import java.util.function.Function;

/**
 * A JSON report of schema 3.1.0 or a later 3.x, or a line of a batch's output, read back into objects.
 *
 * <p>A report is no evidence, and nothing is verified. Its profiles hold only what the JSON says of each side, such as
 * its subject, its steps and the behaviors that were listed. So they cannot be compared again, and their digests are
 * not those of the observed profiles.
 *
 * @param report that of a pair which failed is incomplete, and its one package has the error as its detail
 * @param older the old side of a batch's pair, as the batch was given it; empty for a plain report
 * @param newer the new side, likewise
 */
public record SavedReport(Report report, Optional<String> older, Optional<String> newer) {
    private static final long MAX_BYTES = 1L << 30;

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

    private static SavedReport of(JsonValue json) {
        Function<String, Optional<String>> text = name -> json.find(name).map(JsonValue::asString);
        boolean failed = text.apply("status").equals(Optional.of("failed"));
        Report report = failed ? json.toIgnoringUnknown(FailedPair.class).toReport() : ReportJson.read(json);
        return new SavedReport(report, text.apply("old"), text.apply("new"));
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
        return of(Json.read(json.getBytes(StandardCharsets.UTF_8), name));
    }

    /** Reads a file that {@link ReportFormat#JSON} wrote. It fails as {@link #parse} does. */
    public static SavedReport read(Path file) {
        return of(Json.read(file, MAX_BYTES));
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
}
