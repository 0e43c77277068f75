package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of a package's changed code ran. */
public final class Receipt {
    private final boolean functionsCompared;
    private final int changedFunctions;
    private final int changedFunctionsRun;
    private final List<CodeLocation> notRun;
    private final List<String> filesAdded;
    private final List<String> filesChanged;
    private final List<String> filesRemoved;
    private final List<Notice> leftOut;
    private final List<String> personas;

    private Receipt(Builder builder) {
        this.functionsCompared = builder.functionsCompared;
        this.changedFunctions = builder.changedFunctions;
        this.changedFunctionsRun = builder.changedFunctionsRun;
        this.notRun = List.copyOf(builder.notRun);
        this.filesAdded = List.copyOf(builder.filesAdded);
        this.filesChanged = List.copyOf(builder.filesChanged);
        this.filesRemoved = List.copyOf(builder.filesRemoved);
        this.leftOut = List.copyOf(builder.leftOut);
        this.personas = List.copyOf(builder.personas);
        if (changedFunctionsRun < 0 || changedFunctionsRun > changedFunctions) {
            throw new IllegalArgumentException(
                    changedFunctionsRun + " of " + changedFunctions + " changed functions cannot have run");
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns false when only files were compared, as in static mode. The counts of functions then mean nothing. */
    public boolean functionsCompared() {
        return functionsCompared;
    }

    /** Returns how many functions of the new version the old one lacks. */
    public int changedFunctions() {
        return changedFunctions;
    }

    /** Returns how many of those ran. */
    public int changedFunctionsRun() {
        return changedFunctionsRun;
    }

    /** Returns a bounded list of those that did not run, each with its name as its text. */
    public List<CodeLocation> notRun() {
        return notRun;
    }

    /** Returns the paths that only the new version has. */
    public List<String> filesAdded() {
        return filesAdded;
    }

    /** Returns the paths whose content differs. */
    public List<String> filesChanged() {
        return filesChanged;
    }

    /** Returns the paths that only the old version has. */
    public List<String> filesRemoved() {
        return filesRemoved;
    }

    /** Returns what is not counted, such as tests, or is outside the receipt, such as a native addon. */
    public List<Notice> leftOut() {
        return leftOut;
    }

    /** Returns the {@linkplain Finding#persona() personas} that were tried. */
    public List<String> personas() {
        return personas;
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .functionsCompared(functionsCompared)
                .changedFunctions(changedFunctions)
                .changedFunctionsRun(changedFunctionsRun)
                .notRun(notRun)
                .filesAdded(filesAdded)
                .filesChanged(filesChanged)
                .filesRemoved(filesRemoved)
                .leftOut(leftOut)
                .personas(personas);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                functionsCompared,
                changedFunctions,
                changedFunctionsRun,
                notRun,
                filesAdded,
                filesChanged,
                filesRemoved,
                leftOut,
                personas);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Receipt that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Receipt" + values();
    }

    /** Builds a {@link Receipt}. */
    public static final class Builder {
        private boolean functionsCompared = true;
        private int changedFunctions;
        private int changedFunctionsRun;
        private List<CodeLocation> notRun = List.of();
        private List<String> filesAdded = List.of();
        private List<String> filesChanged = List.of();
        private List<String> filesRemoved = List.of();
        private List<Notice> leftOut = List.of();
        private List<String> personas = List.of();

        private Builder() {}

        /** Sets {@link Receipt#functionsCompared()}. */
        public Builder functionsCompared(boolean functionsCompared) {
            this.functionsCompared = functionsCompared;
            return this;
        }

        /** Sets {@link Receipt#changedFunctions()}. */
        public Builder changedFunctions(int changedFunctions) {
            this.changedFunctions = changedFunctions;
            return this;
        }

        /** Sets {@link Receipt#changedFunctionsRun()}. */
        public Builder changedFunctionsRun(int changedFunctionsRun) {
            this.changedFunctionsRun = changedFunctionsRun;
            return this;
        }

        /** Sets {@link Receipt#notRun()}. */
        public Builder notRun(List<CodeLocation> notRun) {
            this.notRun = notRun;
            return this;
        }

        /** Sets {@link Receipt#filesAdded()}. */
        public Builder filesAdded(List<String> filesAdded) {
            this.filesAdded = filesAdded;
            return this;
        }

        /** Sets {@link Receipt#filesChanged()}. */
        public Builder filesChanged(List<String> filesChanged) {
            this.filesChanged = filesChanged;
            return this;
        }

        /** Sets {@link Receipt#filesRemoved()}. */
        public Builder filesRemoved(List<String> filesRemoved) {
            this.filesRemoved = filesRemoved;
            return this;
        }

        /** Sets {@link Receipt#leftOut()}. */
        public Builder leftOut(List<Notice> leftOut) {
            this.leftOut = leftOut;
            return this;
        }

        /** Sets {@link Receipt#personas()}. */
        public Builder personas(List<String> personas) {
            this.personas = personas;
            return this;
        }

        /** Returns the immutable value. */
        public Receipt build() {
            return new Receipt(this);
        }
    }
}
