package dev.behaviorlock.api.report;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A line in a file of the project under review. */
public final class SourceLocation {
    private final String file;
    private final int line;
    private final int editedLine;
    private final int editedLineLength;

    private SourceLocation(Builder builder) {
        this.file = Objects.requireNonNull(builder.file, "file");
        this.line = builder.line;
        this.editedLine = builder.editedLine == 0 ? line : builder.editedLine;
        this.editedLineLength = builder.editedLineLength;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the file's path, relative to the project. */
    public String file() {
        return file;
    }

    /** Returns the line number, counted from 1. */
    public int line() {
        return line;
    }

    /** Returns a line of the same entry that the change edited, or else {@link #line()}. */
    public int editedLine() {
        return editedLine;
    }

    /** Returns how many characters {@link #editedLine()} has; 0 when that is not known. */
    public int editedLineLength() {
        return editedLineLength;
    }

    private List<?> values() {
        return Arrays.<Object>asList(file, line, editedLine, editedLineLength);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceLocation that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "SourceLocation" + values();
    }

    /** Builds a {@link SourceLocation}. */
    public static final class Builder {
        private @Nullable String file;
        private int line = 1;
        private int editedLine;
        private int editedLineLength;

        private Builder() {}

        /** Sets {@link SourceLocation#file()}. Required. */
        public Builder file(String file) {
            this.file = file;
            return this;
        }

        /** Sets {@link SourceLocation#line()}. */
        public Builder line(int line) {
            this.line = line;
            return this;
        }

        /** Sets {@link SourceLocation#editedLine()}. */
        public Builder editedLine(int editedLine) {
            this.editedLine = editedLine;
            return this;
        }

        /** Sets {@link SourceLocation#editedLineLength()}. */
        public Builder editedLineLength(int editedLineLength) {
            this.editedLineLength = editedLineLength;
            return this;
        }

        /** Returns the immutable value. */
        public SourceLocation build() {
            return new SourceLocation(this);
        }
    }
}
