package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.IdForm;

/** What was run to observe a subject. Profiles of different phases are never compared. */
public record Phase(String id) implements Comparable<Phase> {
    private static final IdForm FORM = new IdForm("Phase", "[a-z][a-z0-9/-]*");

    /** The preinstall, install and postinstall scripts of every package in the tree. */
    public static final Phase LIFECYCLE = of("lifecycle");

    /** Loading the package's public entry points. */
    public static final Phase IMPORT = of("import");

    /** Loading every entry point, starting every command, and calling the code that changed. */
    public static final Phase EXERCISE = of("exercise");

    /** The caller's own script, run against the package. */
    public static final Phase DRIVER = of("driver");

    /** The caller's own command, with files of any ecosystem. */
    public static final Phase PROGRAM = of("program");

    /** Whatever the author of a supplied trace ran. */
    public static final Phase EXTERNAL = of("external");

    public Phase {
        FORM.require(id);
    }

    /** Returns the value with this id, which must match {@code [a-z][a-z0-9/-]*}. */
    public static Phase of(String id) {
        return new Phase(id);
    }

    @Override
    public int compareTo(Phase other) {
        return id.compareTo(other.id);
    }

    @Override
    public String toString() {
        return id;
    }
}
