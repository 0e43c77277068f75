package dev.behaviorlock.npm.lockfile;

/**
 * A field that can change an install in a way that the graph does not show.
 *
 * @param owner the package that it belongs to, or the project
 */
public record UnfollowedField(Kind kind, LockNode owner, String name, String value) {
    /** What is known of a field. */
    public enum Kind {
        /** npm runs these in place of the tarball's. */
        SCRIPTS,
        /** It stands for code or approvals of the project's own. */
        SETTING,
        /** No package manager is known to write it, or to write it so. */
        UNKNOWN
    }
}
