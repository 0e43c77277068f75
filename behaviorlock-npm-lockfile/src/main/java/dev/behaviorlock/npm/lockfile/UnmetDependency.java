package dev.behaviorlock.npm.lockfile;

/**
 * A dependency that the lockfile does not settle, so that an install would choose a package for it.
 *
 * @param locked the entry that stands in its place and is not what the specifier asks for, or empty if there is none
 */
public record UnmetDependency(String name, String specifier, Need need, String locked) {
    /** How much a package needs a dependency. */
    public enum Need {
        REQUIRED,
        OPTIONAL,
        /** npm installs it unless it is told not to. */
        PEER,
        /** It is used if it is there, and nothing is installed for it. */
        NONE;

        /** Returns the need of what is listed under {@code dependencies} or a field like it, peers apart. */
        static Need of(String field) {
            return field.equals("optionalDependencies") ? OPTIONAL : REQUIRED;
        }
    }
}
