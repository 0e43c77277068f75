package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.report.ChangedCode.Row;
import dev.behaviorlock.api.text.TabSeparated;
import dev.behaviorlock.trace.code.ChangeAccount;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.code.TraceNotes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Makes the artifact {@link Evidence#SOURCE}, which holds the source lines at which findings may point. The lines come from the verified tarballs,
 * never from the sandbox, where package code can change its own files.
 */
public final class ExcerptWriter {
    private static final int MAX_PLACES = 3000;
    private static final int WIDTH = 200;
    private static final int BEFORE_COLUMN = 60;
    private static final int CONTEXT_LINES = 3;
    private static final int MAX_DIGESTED_LINES = 20_000;
    static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|[\\n\\r\\u2028\\u2029]");

    private final Function<String, Optional<String>> sources;
    private final StringBuilder out = new StringBuilder();

    private ExcerptWriter(Function<String, Optional<String>> sources) {
        this.sources = sources;
    }

    /**
     * Returns the artifact, or nothing if no place is known.
     *
     * @param sources gives the text of a file of the tree, by its absolute path in the sandbox
     */
    public static Optional<byte[]> write(Evidence evidence, Function<String, Optional<String>> sources) {
        ExcerptWriter writer = new ExcerptWriter(sources);
        TraceNotes trace = TraceNotes.of(evidence.artifacts().get(Evidence.TRACE));
        Optional<CodeListing> listing = CodeListing.in(evidence);
        Stream<CodePlace> mentions =
                listing.stream().flatMap(code -> Mentions.places(evidence, trace.notes(), code, sources));
        places(evidence.capture(), trace, listing, mentions).forEach(writer::excerpts);
        if (listing.isEmpty()) {
            writer.lineDigests(evidence.capture(), trace.scripts());
        }
        return writer.out.isEmpty()
                ? Optional.empty()
                : Optional.of(writer.out.toString().getBytes(StandardCharsets.UTF_8));
    }

    /** Ordinary reads come last, so that they cannot take the room of anything else. */
    private static Map<String, List<CodePlace>> places(
            Capture capture, TraceNotes trace, Optional<CodeListing> listing, Stream<CodePlace> mentions) {
        String subject = CodePlace.subjectDirectory(capture);
        Stream<CodePlace> capabilities = listing.stream()
                .flatMap(code -> code.capabilities().stream())
                .filter(CodeListing.Capability::isNew)
                .limit(MAX_PLACES / 4)
                .map(site -> new CodePlace(subject + site.path(), site.line(), site.column()));
        Stream<CodePlace> open = listing.stream()
                .flatMap(code -> new ChangeAccount(code, trace.notes()).branches(Row.OPEN).stream())
                .limit(MAX_PLACES / 10)
                .map(branch -> new CodePlace(subject + branch.path(), branch.line(), branch.column()));
        Stream<CodePlace> conditions = trace.notes().stream()
                .filter(note -> note.kind().equals("forced"))
                .flatMap(note -> note.fields().stream())
                .distinct()
                .limit(MAX_PLACES / 5)
                .flatMap(frame -> CodePlace.parse(frame).stream());
        Stream<CodePlace> noted = trace.notes().stream()
                .filter(Note::isAboutAct)
                .sorted(Comparator.comparing(note -> note.sort().equals("file")))
                .flatMap(note -> Stream.concat(note.stack().stream(), Stream.of(note.exercised())))
                .distinct()
                .flatMap(frame -> CodePlace.parse(frame).stream());
        return Stream.of(capabilities, mentions.limit(MAX_PLACES / 4), open, conditions, noted)
                .flatMap(places -> places)
                .distinct()
                .limit(MAX_PLACES)
                .collect(Collectors.groupingBy(CodePlace::file, TreeMap::new, Collectors.toList()));
    }

    private void excerpts(String file, List<CodePlace> places) {
        String text = sources.apply(file).orElse(null);
        if (text == null) {
            return;
        }
        List<Integer> starts = lineStarts(text);
        int lines = starts.size() - 1;
        for (CodePlace place : places) {
            if (place.line() > lines) {
                continue;
            }
            int first = Math.max(1, place.line() - CONTEXT_LINES);
            List<Object> row = new ArrayList<>(List.of(
                    "place", file, place.line(), place.column(), starts.get(place.line() - 1) + place.column() - 1));
            row.add(digest(text.substring(starts.get(place.line() - 1), starts.get(place.line()))));
            row.add(first);
            for (int line = first; line <= Math.min(lines, place.line() + CONTEXT_LINES); line++) {
                row.add(excerpt(
                        text, starts.get(line - 1), starts.get(line), line == place.line() ? place.column() : 1));
            }
            out.append(TabSeparated.line(row));
        }
    }

    /** Returns where each line starts, and then the text's length. In a bundle {@link #LINE_BREAK} takes far longer. */
    private static List<Integer> lineStarts(String text) {
        List<Integer> starts = new ArrayList<>(List.of(0));
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\n' || c == '\u2028' || c == '\u2029' || (c == '\r' && !text.startsWith("\n", at + 1))) {
                starts.add(at + 1);
            }
        }
        starts.add(text.length());
        return starts;
    }

    private static Stream<String> lines(String text) {
        List<Integer> starts = lineStarts(text);
        return IntStream.range(1, starts.size())
                .mapToObj(line -> text.substring(starts.get(line - 1), starts.get(line)));
    }

    /** Returns a line, or the part of a long one that lies around a column. */
    private static String excerpt(String text, int start, int end, int column) {
        if (end - start <= WIDTH) {
            return text.substring(start, end).stripTrailing();
        }
        int from = Math.min(end, start + Math.max(0, column - 1 - BEFORE_COLUMN));
        int to = Math.min(end, from + WIDTH);
        return (from > start ? "..." : "") + text.substring(from, to).stripTrailing() + (to < end ? "..." : "");
    }

    /** Without a code diff, a later version's line counts as new unless it is among those that this run loaded. */
    private void lineDigests(Capture capture, Set<String> scripts) {
        Set<String> owners = capture.steps().stream()
                .filter(StepRecord::observed)
                .map(StepRecord::owner)
                .collect(Collectors.toSet());
        long left = MAX_DIGESTED_LINES;
        for (String file : scripts) {
            String owner =
                    CodePlace.holder(capture, file).map(InstalledPackage::name).orElse("");
            if (left > 0 && owners.contains(owner)) {
                List<String> digests = sources.apply(file).stream()
                        .flatMap(ExcerptWriter::lines)
                        .map(ExcerptWriter::digest)
                        .distinct()
                        .limit(left)
                        .toList();
                left -= digests.size();
                out.append(TabSeparated.line(List.of("lines", owner, String.join(" ", digests))));
            }
        }
    }

    private static String digest(String line) {
        CRC32 checksum = new CRC32();
        checksum.update(line.strip().getBytes(StandardCharsets.UTF_8));
        return Long.toString(checksum.getValue(), Character.MAX_RADIX);
    }
}
