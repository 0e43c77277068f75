package dev.behaviorlock.npm.approve;

import dev.behaviorlock.npm.edit.SettingsFile;
import java.util.List;

/** The place where a package manager keeps decisions about install scripts. */
interface ApprovalStore {
    Decision decision(String name, String version);

    /** Returns the versions of a package that are approved one by one, installed or not. */
    List<String> pins(String name);

    /**
     * Decides about some versions of a package, and keeps what was decided about its other installed versions.
     *
     * @param installed all its versions in the lockfile that have a script
     */
    void record(String name, List<String> versions, List<String> installed, boolean approve);

    /** Returns the file that {@link #record} edits. */
    SettingsFile file();

    /** Returns what keeps the package manager from running exactly the approved scripts. */
    List<String> caveats();

    /** Returns whether the lockfile repeats the decisions, so that a frozen install fails until it is written again. */
    default boolean isRepeatedInLockfile() {
        return false;
    }
}
