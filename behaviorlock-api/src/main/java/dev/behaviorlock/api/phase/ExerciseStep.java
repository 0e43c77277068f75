package dev.behaviorlock.api.phase;

import java.util.Set;

/**
 * What one step of the exercise phase was planned to do. It is written into the step's name, so the rules can rely on it:
 * it was decided before any package code ran, and the process tree says which step an act belongs to.
 *
 * @param task one of the constants here, or the event of an install script
 * @param persona what the sandbox poses as, or empty
 * @param forced whether conditions are turned in it, after its functions have been called as they are
 */
public record ExerciseStep(String task, String persona, boolean forced) {
    /** Loads, starts and calls the code of a package that has another version to compare with. */
    public static final String EVERYTHING = "exercise";

    /** Only loads the entry points of a package that has no other version. */
    public static final String LOAD = "load";

    /** Calls the functions of such a package. */
    public static final String CALL = "call";

    /** Starts the commands of such a package, and calls the functions in the files that only they load. */
    public static final String COMMAND = "command";

    /** Calls the functions of an update that only a new export or a new subcommand leads to. */
    public static final String ADDITIONS = "additions";

    /** Loads and calls files that no entry point or command reaches. */
    public static final String UNREACHED = "unreached";

    /** Calls both versions with the same arguments. It is not observed. */
    public static final String RESULTS = "results";

    /** The driver's exit code when the package crashed Node so often that the rest of the plan was left. */
    public static final int CRASHED_TOO_OFTEN = 71;

    /** The persona under which commands are used as MCP servers. */
    public static final String MCP = "mcp";

    /** The step of a process whose own step is not known. Nothing is lowered in it. */
    public static final ExerciseStep PLAIN = new ExerciseStep(EVERYTHING, "", false);

    private static final String AS = " as ";
    private static final String FORCED = "forced ";

    /** Reads a step's name. */
    public static ExerciseStep parse(String script) {
        boolean forced = script.startsWith(FORCED);
        String[] parts = script.substring(forced ? FORCED.length() : 0).split(AS, 2);
        return new ExerciseStep(parts[0], parts.length > 1 ? parts[1] : "", forced);
    }

    /** Returns whether the step's first process is our own supervisor, which starts the driver and restarts it after a crash. */
    public boolean isDriven() {
        return Set.of(EVERYTHING, LOAD, CALL, COMMAND, ADDITIONS, UNREACHED).contains(task);
    }

    /** Returns whether it runs what the users of an update run. */
    public boolean runsUpdate() {
        return task.equals(EVERYTHING);
    }

    /** Returns whether it makes a package without an earlier version do more than load. */
    public boolean callsNewPackage() {
        return task.equals(CALL) || task.equals(COMMAND);
    }

    /** Returns whether it runs only what a user must ask for: a new package's command, or an update's new export or subcommand. */
    public boolean runsWhatUserAsksFor() {
        return task.equals(COMMAND) || task.equals(ADDITIONS);
    }

    /** Returns whether it runs files that no entry point or command reaches. */
    public boolean runsUnreachedFiles() {
        return task.equals(UNREACHED);
    }

    /**
     * Returns whether an act that the old version did in this step is nothing new in a step of the new version. It is new
     * if the old version did it only when forced, only under another persona, or only in a file that nothing reaches.
     */
    public boolean excuses(ExerciseStep newer) {
        boolean isAsLikely = forced
                ? newer.forced || !newer.persona.isEmpty()
                : newer.forced || persona.isEmpty() || persona.equals(newer.persona);
        return isAsLikely && (!runsUnreachedFiles() || newer.runsUnreachedFiles());
    }

    /** Returns the step's name. */
    public String script() {
        return (forced ? FORCED : "") + task + (persona.isEmpty() ? "" : AS + persona);
    }
}
