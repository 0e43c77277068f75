package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.IdForm;

/**
 * The id of a rule, such as {@code BL100}. An id keeps its meaning; the prefix {@code BL} is ours.
 *
 * @param id the name used in files and reports, which must match {@code [A-Z][A-Z0-9_-]*}
 */
public record RuleId(String id) implements Comparable<RuleId> {
    private static final IdForm FORM = new IdForm("RuleId", "[A-Z][A-Z0-9_-]*");

    public RuleId {
        FORM.require(id);
    }

    /** Returns the value with this id. */
    public static RuleId of(String id) {
        return new RuleId(id);
    }

    @Override
    public int compareTo(RuleId other) {
        return id.compareTo(other.id);
    }

    @Override
    public String toString() {
        return id;
    }
}
