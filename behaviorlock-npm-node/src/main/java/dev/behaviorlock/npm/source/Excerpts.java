package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.trace.code.Rows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads what {@link ExcerptWriter} wrote. */
final class Excerpts {
    private static final int FIRST_CONTEXT = 7;

    /** The lines around a place. The offset is the place's own, and the digest is that of its whole line. */
    record Lines(int offset, String digest, int firstLine, List<String> context) {}

    private final Map<CodePlace, Lines> places = new LinkedHashMap<>();
    private final Map<String, Set<String>> loadedLines = new HashMap<>();

    Excerpts(Evidence evidence) {
        List<List<String>> rows =
                Rows.read(evidence, Evidence.SOURCE).map(Rows::of).orElse(List.of());
        for (int i = 0; i < rows.size(); i++) {
            try {
                read(rows.get(i));
            } catch (IndexOutOfBoundsException | NumberFormatException e) {
                throw Rows.malformed(Evidence.SOURCE, i + 1, e);
            }
        }
    }

    private void read(List<String> row) {
        if (row.get(0).equals("place")) {
            CodePlace place = new CodePlace(row.get(1), Integer.parseInt(row.get(2)), Integer.parseInt(row.get(3)));
            Lines lines = new Lines(
                    Integer.parseInt(row.get(4)),
                    row.get(5),
                    Integer.parseInt(row.get(6)),
                    row.subList(FIRST_CONTEXT, row.size()));
            Objects.checkIndex(place.line() - lines.firstLine(), lines.context().size());
            places.put(place, lines);
        } else if (row.get(0).equals("lines")) {
            loadedLines
                    .computeIfAbsent(row.get(1), owner -> new HashSet<>())
                    .addAll(List.of(row.get(2).split(" ", -1)));
        }
    }

    Optional<Lines> at(CodePlace place) {
        return Optional.ofNullable(places.get(place));
    }

    Set<CodePlace> places() {
        return places.keySet();
    }

    /** Returns whether the run loaded a line with this digest from a package. */
    boolean loaded(String owner, String digest) {
        return loadedLines.getOrDefault(owner, Set.of()).contains(digest);
    }
}
