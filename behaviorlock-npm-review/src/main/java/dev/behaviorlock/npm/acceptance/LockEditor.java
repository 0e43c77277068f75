package dev.behaviorlock.npm.acceptance;

import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.files.EditedFile;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Changes the text of a valid lock by removing and adding lines. Comments and line ends stay. A new line goes to its
 * sorted place, above any comments that lead to the next line.
 */
final class LockEditor {
    private final String lineEnd;
    private final String remark;
    private final LockContent present;
    private final SortedMap<String, SortedSet<String>> missing;
    private final StringBuilder result = new StringBuilder();

    /** The blank lines and comments since the last line that says something. */
    private String comments = "";

    private String owner = "";

    private LockEditor(String lineEnd, LockContent present, LockContent wanted, String reason) {
        this.lineEnd = lineEnd;
        this.remark = reason.isBlank() ? "" : "  # " + Printable.line(reason.strip());
        this.present = present;
        this.missing = wanted.without(present).byOwner();
    }

    /** Returns the text of the present lock, changed to say what the wanted one does. */
    static String edit(String text, LockContent present, LockContent wanted, String reason) {
        LockEditor editor = new LockEditor(EditedFile.lineEnd(text), present, wanted, reason);
        int statements = 0;
        for (String line : text.split("(?<=\n)|(?<=\r)(?!\n)", -1)) {
            List<String> words = LockWords.split(line.stripTrailing());
            if (words.isEmpty()) {
                editor.comments += line;
            } else if (++statements <= 2) {
                boolean outdated = statements == 2 && !present.observed().equals(wanted.observed());
                editor.keep(outdated ? LockContent.OBSERVED + wanted.observed() + editor.lineEnd : line);
            } else if (words.size() == 1) {
                editor.beginOwner(words.get(0), line, wanted);
            } else if (wanted.has(editor.owner, FindingLines.line(words))) {
                editor.addClaims(editor.missingOf(editor.owner).headSet(FindingLines.line(words)));
                editor.keep(line);
            }
        }
        editor.addOwners(editor.missing.keySet());
        return editor.result + editor.comments;
    }

    private void beginOwner(String name, String line, LockContent wanted) {
        addOwners(missing.headMap(name).keySet().stream()
                .filter(earlier -> !present.byOwner().containsKey(earlier))
                .toList());
        owner = name;
        if (wanted.byOwner().containsKey(name) || !present.byOwner().containsKey(name)) {
            keep(line);
        } else if (comments.isBlank()) {
            comments = "";
        }
    }

    /** Ends the present package's lines, and adds those of other packages. */
    private void addOwners(Collection<String> names) {
        addClaims(missingOf(owner));
        for (String name : names) {
            if (!missingOf(name).isEmpty()) {
                add(lineEnd + LockWords.join(List.of(name)));
                addClaims(missingOf(name));
            }
        }
    }

    private SortedSet<String> missingOf(String name) {
        return missing.getOrDefault(name, new TreeSet<>());
    }

    /** Moves lines from the missing ones to the text. */
    private void addClaims(Set<String> claims) {
        claims.forEach(claim -> add("  " + claim + remark));
        claims.clear();
    }

    private void add(String line) {
        boolean ended = "\r\n".indexOf(result.charAt(result.length() - 1)) >= 0;
        result.append(ended ? "" : lineEnd).append(line).append(lineEnd);
    }

    private void keep(String line) {
        result.append(comments).append(line);
        comments = "";
    }
}
