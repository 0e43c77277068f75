package dev.behaviorlock.trace.code;

import dev.behaviorlock.trace.syntax.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one of our helpers inside Node wrote into the trace; see {@code notes.cjs}. Package code can forge it.
 *
 * @param thread the thread that wrote it, as the trace numbers it
 * @param line its line in the trace
 */
public record Note(long thread, long line, String kind, List<String> fields) {
    /** The directory under which a note is a path that does not exist. */
    public static final String DIRECTORY = "/.behaviorlock/note/";

    private static final int FIRST_FRAME = 4;

    /** Reads a path that begins with {@link #DIRECTORY}. */
    public static Note parse(long thread, long line, String path) {
        List<String> parts = Arrays.asList(path.substring(DIRECTORY.length()).split("/", -1));
        parts.replaceAll(part -> Bytes.decode(Bytes.percentDecoded(part)));
        return new Note(thread, line, parts.get(0), parts.subList(1, parts.size()));
    }

    /** Returns a field, or empty text if there is none. */
    public String field(int index) {
        return index < fields.size() ? fields.get(index) : "";
    }

    /** Returns whether it says where an act came from. Only such a note has a sort, a target, a trigger and frames. */
    public boolean isAboutAct() {
        return kind.equals("at") || kind.equals("did");
    }

    /** Returns the sort of act, such as {@code host} or {@code evaluate}. */
    public String sort() {
        return field(0);
    }

    public String target() {
        return field(1);
    }

    public String trigger() {
        return field(2);
    }

    /** Returns the stack, innermost first, as {@code FILE:LINE:COLUMN}. */
    public List<String> stack() {
        return fields.subList(Math.min(FIRST_FRAME, fields.size()), fields.size());
    }

    /** Returns the place of the function or file that was being exercised, or empty text. */
    public String exercised() {
        return field(3);
    }

    /** Returns the numbers that a note of the kind {@code ran} or {@code passed} lists. */
    public IntStream ids() {
        return Arrays.stream(field(0).split("-", -1))
                .filter(id -> id.matches("[0-9]{1,9}"))
                .mapToInt(Integer::parseInt);
    }
}
