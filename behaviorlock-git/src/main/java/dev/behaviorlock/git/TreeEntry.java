package dev.behaviorlock.git;

/**
 * One name in a tree.
 *
 * @param path its path from the root, with {@code /} between segments, none of them empty, {@code .} or {@code ..}
 * @param mode what it is
 * @param id its object's id
 */
public record TreeEntry(String path, Mode mode, String id) {
    /** The kinds of entry. */
    public enum Mode {
        /** A regular file. */
        FILE("100644"),
        /** A regular file that may be executed. */
        EXECUTABLE("100755"),
        /** A symbolic link, whose blob is its text. */
        SYMLINK("120000"),
        /** A commit of another repository. */
        SUBMODULE("160000"),
        /** A tree. */
        DIRECTORY("40000");

        private final String octal;

        Mode(String octal) {
            this.octal = octal;
        }

        /** Returns the mode as a tree object spells it. */
        public String octal() {
            return octal;
        }

        /** Returns whether this is a regular file. */
        public boolean isFile() {
            return this == FILE || this == EXECUTABLE;
        }
    }
}
