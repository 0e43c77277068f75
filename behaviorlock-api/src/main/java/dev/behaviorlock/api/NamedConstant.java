package dev.behaviorlock.api;

import java.util.Locale;

/** A constant of an enum that has a name in files and on the command line. */
public interface NamedConstant {
    /** Returns its name in Java, such as {@code NEEDS_REVIEW}. */
    String name();

    /** Returns its name in files and on the command line, such as {@code needs-review}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
