package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.Experiments;
import dev.behaviorlock.engine.policy.PhaseChoice;
import dev.behaviorlock.report.ReportFormat;
import dev.behaviorlock.report.SavedReport;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A batch's output, which is also its record of what is done. Lines are only ever appended. */
final class BatchJournal implements AutoCloseable {
    private static final String LINE_START = "{\"old\":";

    private final Path path;
    private Policy policy;
    // Unlike a channel, this stays open when a writing thread is interrupted.
    private final RandomAccessFile file;
    private final Map<VersionPair, Done> done = new HashMap<>();

    /** What the summary needs of a line. */
    record Done(boolean complete, ReviewLevel level) {}

    /** The start of a line, which the report's fields follow unless the pair failed. */
    private record LineStart(
            String old,
            @JsonField(name = "new") String newer,
            String status,
            String observation,
            Optional<Summary> summary) {}

    private record Summary(ReviewLevel highestReviewLevel) {}

    BatchJournal(Path path, Policy policy) {
        this.path = path;
        this.policy = policy;
        AtomicFile.requireReplaceable(path);
        file = FileException.attempt("open", path, () -> new RandomAccessFile(path.toFile(), "rw"));
    }

    /** Returns the batch's policy. If it named no phases, it has those of the lines that were resumed. */
    Policy policy() {
        return policy;
    }

    private String observation() {
        return policy.mode().name().toLowerCase(Locale.ROOT) + " "
                + policy.phases().stream().map(Phase::id).sorted().collect(Collectors.joining("+"))
                + (policy.sinkhole() ? " sinkhole" : "") + Experiments.words(policy);
    }

    /** Takes the file for this batch, reads its lines, and drops a last one that a kill left unfinished. */
    void resume() {
        try {
            if (!lock()) {
                throw new BehaviorLockException(
                        "another batch is writing " + path + ". Wait for it, or choose another output.");
            }
            // Not closed, and no second descriptor: closing either would release the lock.
            InputStream in = new BufferedInputStream(Channels.newInputStream(file.getChannel()));
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            long whole = 0;
            int number = 1;
            for (int b = in.read(); b >= 0; b = in.read()) {
                line.write(b);
                if (b == '\n') {
                    remember(line.toByteArray(), number++);
                    whole += line.size();
                    line.reset();
                }
            }
            String rest = line.toString(StandardCharsets.UTF_8);
            if (!rest.startsWith(LINE_START) && !LINE_START.startsWith(rest)) {
                throw foreign(number, null);
            }
            file.setLength(whole);
            file.seek(whole);
        } catch (IOException e) {
            throw FileException.of("read", path, e);
        }
    }

    private boolean lock() throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    private void remember(byte[] line, int number) {
        if (new String(line, StandardCharsets.UTF_8).isBlank()) {
            return;
        }
        LineStart start;
        try {
            start = Json.read(line, path.toString()).toIgnoringUnknown(LineStart.class);
        } catch (BehaviorLockException e) {
            throw foreign(number, e);
        }
        ReviewLevel level = start.summary().map(Summary::highestReviewLevel).orElse(ReviewLevel.NONE);
        done.put(
                new VersionPair(start.old(), start.newer()),
                new Done(start.status().equals("complete"), level));
        String earlier = start.observation();
        List<String> words = List.of(earlier.split("[ +]"));
        policy = PhaseChoice.named(words, words.contains("sinkhole")).asDefaultOf(policy);
        if (!earlier.equals(observation())) {
            throw new BehaviorLockException(
                    "%s, line %d is a result of '%s', and this batch asks for '%s'. Choose another output."
                            .formatted(path, number, earlier, observation()));
        }
    }

    private BehaviorLockException foreign(int line, @Nullable Exception cause) {
        return new BehaviorLockException(
                path + ", line " + line
                        + " is no result of a batch, so the file was left alone. Remove that line, or choose another output.",
                cause);
    }

    synchronized Optional<Done> find(VersionPair pair) {
        return Optional.ofNullable(done.get(pair));
    }

    void add(VersionPair pair, Report report) {
        String json = ReportFormat.JSON.render(report);
        Map<String, Object> line = start(pair, report.isComplete() ? "complete" : "incomplete");
        Json.read(json.getBytes(StandardCharsets.UTF_8), "the report").members().forEach(line::putIfAbsent);
        append(pair, line, new Done(report.isComplete(), report.highestReviewLevel()));
    }

    /** Returns the report that the line stands for. */
    Report addFailure(VersionPair pair, BehaviorLockException failure) {
        Map<String, Object> line = start(pair, "failed");
        line.put("error", String.valueOf(failure.getMessage()));
        line.put("failureReason", failure.failureReason().id());
        line.put("retryable", failure.failureReason().isRetryable());
        append(pair, line, new Done(false, ReviewLevel.NONE));
        return SavedReport.parse(new String(Json.writeLine(line), StandardCharsets.UTF_8))
                .report();
    }

    private Map<String, Object> start(VersionPair pair, String status) {
        return Json.members(new LineStart(pair.older(), pair.newer(), status, observation(), Optional.empty()));
    }

    private synchronized void append(VersionPair pair, Map<String, Object> line, Done result) {
        try {
            file.write(Json.writeLine(line));
            done.put(pair, result);
        } catch (IOException e) {
            throw FileException.of("write", path, e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw FileException.of("write", path, e);
        }
    }
}
