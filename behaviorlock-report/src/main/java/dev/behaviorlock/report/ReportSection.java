package dev.behaviorlock.report;

import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.List;

/**
 * A heading with an indented list, which each format for people writes in its own way.
 *
 * @param tone how loudly to show the heading; low for one that is no level
 */
record ReportSection(String heading, ReviewLevel tone, List<Line> lines) {
    /** What a line holds, where a format treats it specially. */
    enum Kind {
        PLAIN,
        DECISION,
        /** Text to copy, with a span for each of its lines. */
        PASTE,
        OWNER,
        ACT,
        SOURCE_CODE,
        TRACE
    }

    record Line(int depth, Kind kind, Phrase text, ReviewLevel tone) {
        Line(int depth, Kind kind, Phrase text) {
            this(depth, kind, text, ReviewLevel.LOW);
        }

        static Line of(int depth, Phrase text) {
            return new Line(depth, Kind.PLAIN, text);
        }
    }

    ReportSection(String heading, List<Line> lines) {
        this(heading, ReviewLevel.LOW, lines);
    }

    /** Returns how many of a list's items to show. A line that says "1 more" would take the room of the one that it hides. */
    static int shown(int size, int most, RenderOptions options) {
        return options.verbose() || size - 1 <= most ? size : most;
    }

    /** Returns the first items, and a line that counts the rest. */
    static List<Line> some(int depth, List<Phrase> items, int most, RenderOptions options) {
        List<Line> lines = new ArrayList<>();
        items.subList(0, shown(items.size(), most, options)).forEach(item -> lines.add(Line.of(depth, item)));
        lines.addAll(rest(depth, items.size() - lines.size()));
        return lines;
    }

    static List<Line> rest(int depth, int hidden) {
        return counted(depth, Phrase.of("and {} more", hidden), hidden);
    }

    /** Returns the line that stands for what only {@code --verbose} lists, if there is any such thing. */
    static List<Line> counted(int depth, Phrase count, long hidden) {
        String advice = hidden == 1 ? "{}; --verbose lists it" : "{}; --verbose lists them";
        return hidden == 0 ? List.of() : List.of(Line.of(depth, Phrase.of(advice, count)));
    }
}
