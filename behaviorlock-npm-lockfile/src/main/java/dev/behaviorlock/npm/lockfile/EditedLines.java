package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.api.report.SourceLocation;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds, for an entry, a line that a change edited. A pull request shows an alert only on such a line. */
public final class EditedLines {
    private final String file;
    private final List<String> lines;

    /** A line that the base has nowhere is an edited one, however a diff aligns the two files. */
    private final Set<String> known;

    public EditedLines(Lockfile base, Lockfile head) {
        this.file = head.file();
        this.lines = head.text().lines().toList();
        this.known = base.text().lines().collect(Collectors.toSet());
    }

    /** Returns where an entry is. If only its dependencies changed, the edited line is that of the nearest of those. */
    public SourceLocation of(LockNode node) {
        Set<LockNode> below =
                LockNode.reachable(List.of(node), each -> each.dependencies().values());
        int edited = below.stream()
                .flatMapToInt(each -> editedIn(each.line() - 1).stream())
                .findFirst()
                .orElse(node.line());
        int length =
                edited >= 1 && edited <= lines.size() ? lines.get(edited - 1).length() : 0;
        return new SourceLocation(file, node.line(), edited, length);
    }

    /** In every format, an entry is its first line and the more deeply indented ones that follow. */
    private OptionalInt editedIn(int first) {
        for (int i = first; i >= 0 && i < lines.size() && (i == first || indent(i) > indent(first)); i++) {
            if (!known.contains(lines.get(i))) {
                return OptionalInt.of(i + 1);
            }
        }
        return OptionalInt.empty();
    }

    private int indent(int index) {
        return lines.get(index).length() - lines.get(index).stripLeading().length();
    }
}
