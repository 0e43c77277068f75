package dev.behaviorlock.npm.syntax;

import dev.behaviorlock.common.files.TextFiles;
import java.util.Iterator;

/**
 * A file that is being read.
 *
 * @param name its name in messages
 * @param byHand whether people maintain it. A lockfile may not have repeated keys, YAML aliases or merge keys, since a
 *     reader of the pull request and the package manager could each see something else in it
 */
public record Document(String name, boolean byHand) {
    public DocumentException error(int line, String problem) {
        return error(line, problem, byHand ? "Correct the file" : "Let the package manager write the lockfile again");
    }

    DocumentException error(int line, String problem, String remedy) {
        return new DocumentException(name + ", line " + line + ": " + problem + ". " + remedy + ".");
    }

    void requireDepth(int depth, int line) {
        if (depth > 200) {
            throw error(line, "nested deeper than 200 levels");
        }
    }

    /** Refuses a text in which git has left a merge conflict. */
    public void requireMerged(String text) {
        int number = 1;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); number++) {
            if (TextFiles.isConflictMarker(lines.next())) {
                throw error(number, "there is a merge conflict marker");
            }
        }
    }
}
