package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.JsonField;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A place in a package's code. Everything in it is the package's own text.
 *
 * @param packageName the package that holds the file
 * @param file the file's path within the package
 * @param line the line number, counted from 1
 * @param column the column, counted from 1
 * @param text the line, or a bounded excerpt of a long one. In {@link Receipt#notRun()} it is the function's name
 * @param changed whether the old version lacks this code
 * @param context the lines around it, where they were kept
 */
@Value.Builder
public record CodeLocation(
        @JsonField(name = "package") String packageName,
        String file,
        int line,
        int column,
        String text,
        boolean changed,
        Optional<Context> context) {
    /**
     * A bounded number of lines around a place, its own line included.
     *
     * @param line the number of the first of them
     */
    public record Context(int line, List<String> lines) {
        public Context {
            lines = List.copyOf(lines);
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().line(1).column(1).text("").changed(false);
    }

    /** Builds a {@link CodeLocation}. */
    public static final class Builder extends CodeLocationBuilder {
        Builder() {}
    }
}
