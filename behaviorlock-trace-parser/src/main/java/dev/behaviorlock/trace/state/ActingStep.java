package dev.behaviorlock.trace.state;

/**
 * Whom a process acts for.
 *
 * @param directory the owner's own directory, or an empty string
 * @param version the owner's version, or an empty string
 */
public record ActingStep(String owner, String script, String directory, String version, boolean observed) {
    public static final ActingStep BACKEND = new ActingStep("(backend)", "", "", "", false);
    public static final ActingStep UNKNOWN = new ActingStep("(unknown)", "", "", "", true);
}
