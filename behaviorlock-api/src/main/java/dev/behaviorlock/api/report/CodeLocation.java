package dev.behaviorlock.api.report;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in a package's code. Everything in it is the package's own text. */
public final class CodeLocation {
    private final String packageName;
    private final String file;
    private final int line;
    private final int column;
    private final String text;
    private final boolean changed;
    private final List<String> context;
    private final int contextLine;

    private CodeLocation(Builder builder) {
        this.packageName = Objects.requireNonNull(builder.packageName, "packageName");
        this.file = Objects.requireNonNull(builder.file, "file");
        this.line = builder.line;
        this.column = builder.column;
        this.text = builder.text;
        this.changed = builder.changed;
        this.context = List.copyOf(builder.context);
        this.contextLine = builder.contextLine;
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the package that holds the file. */
    public String packageName() {
        return packageName;
    }

    /** Returns the file's path within the package. */
    public String file() {
        return file;
    }

    /** Returns the line number, counted from 1. */
    public int line() {
        return line;
    }

    /** Returns the column, counted from 1. */
    public int column() {
        return column;
    }

    /** Returns the line, or a bounded excerpt of a long one. In {@link Receipt#notRun()} it is the function's name. */
    public String text() {
        return text;
    }

    /** Returns whether the old version lacks this code. */
    public boolean changed() {
        return changed;
    }

    /** Returns a bounded list of the lines around it, its own line included. It may be empty. */
    public List<String> context() {
        return context;
    }

    /** Returns the number of the first line of {@link #context()}. */
    public int contextLine() {
        return contextLine;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .packageName(packageName)
                .file(file)
                .line(line)
                .column(column)
                .text(text)
                .changed(changed)
                .context(context)
                .contextLine(contextLine);
    }

    private List<?> values() {
        return Arrays.<Object>asList(packageName, file, line, column, text, changed, context, contextLine);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodeLocation that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "CodeLocation" + values();
    }

    /** Builds a {@link CodeLocation}. */
    public static final class Builder {
        private @Nullable String packageName;
        private @Nullable String file;
        private int line = 1;
        private int column = 1;
        private String text = "";
        private boolean changed;
        private List<String> context = List.of();
        private int contextLine = 1;

        private Builder() {}

        /** Sets {@link CodeLocation#packageName()}. Required. */
        public Builder packageName(String packageName) {
            this.packageName = packageName;
            return this;
        }

        /** Sets {@link CodeLocation#file()}. Required. */
        public Builder file(String file) {
            this.file = file;
            return this;
        }

        /** Sets {@link CodeLocation#line()}. */
        public Builder line(int line) {
            this.line = line;
            return this;
        }

        /** Sets {@link CodeLocation#column()}. */
        public Builder column(int column) {
            this.column = column;
            return this;
        }

        /** Sets {@link CodeLocation#text()}. */
        public Builder text(String text) {
            this.text = text;
            return this;
        }

        /** Sets {@link CodeLocation#changed()}. */
        public Builder changed(boolean changed) {
            this.changed = changed;
            return this;
        }

        /** Sets {@link CodeLocation#context()}. */
        public Builder context(List<String> context) {
            this.context = context;
            return this;
        }

        /** Sets {@link CodeLocation#contextLine()}. */
        public Builder contextLine(int contextLine) {
            this.contextLine = contextLine;
            return this;
        }

        /** Returns the immutable value. */
        public CodeLocation build() {
            return new CodeLocation(this);
        }
    }
}
