package dev.behaviorlock.api.report;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The id of a rule, such as {@code BL100}. An id keeps its meaning; the prefix {@code BL} is ours. */
public final class RuleId implements Comparable<RuleId> {
    private static final Pattern FORM = Pattern.compile("[A-Z][A-Z0-9_-]*");

    private final String id;

    private RuleId(String id) {
        this.id = id;
    }

    /** Returns the value with this id, which must match {@code [A-Z][A-Z0-9_-]*}. */
    public static RuleId of(String id) {
        if (!FORM.matcher(id).matches()) {
            throw new IllegalArgumentException("'" + id + "' is no RuleId: expected " + FORM);
        }
        return new RuleId(id);
    }

    /** Returns the name used in files and reports. */
    public String id() {
        return id;
    }

    @Override
    public int compareTo(RuleId other) {
        return id.compareTo(other.id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuleId that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id;
    }
}
