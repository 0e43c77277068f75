package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.JsonField;

/**
 * A line in a file of the project under review.
 *
 * @param file the file's path, relative to the project
 * @param line the line number, counted from 1
 * @param editedLine a line of the same entry that the change edited; 0 stands for {@code line}
 * @param editedLineLength how many characters that line has; 0 when that is not known
 */
public record SourceLocation(
        String file,
        int line,
        @JsonField(omitIfEmpty = true) int editedLine,
        @JsonField(omitIfEmpty = true) int editedLineLength) {
    public SourceLocation {
        editedLine = editedLine == 0 ? line : editedLine;
    }

    /** Creates a location about whose edits nothing is known. */
    public SourceLocation(String file, int line) {
        this(file, line, line, 0);
    }
}
