package dev.behaviorlock.quarantine.patch;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the hunks of one file, holding them to the counts and positions that their headers give. */
final class HunkParser {
    private static final Pattern HEADER =
            Pattern.compile("@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+(\\d{1,9})(?:,(\\d{1,9}))? @@(?: .*)?", Pattern.DOTALL);

    static List<Hunk> parse(PatchLines lines) {
        List<Hunk> hunks = new ArrayList<>();
        long oldEnd = 0;
        long growth = 0;
        do {
            Matcher header = HEADER.matcher(lines.peek());
            if (!header.matches()) {
                throw lines.malformed("a hunk's header is expected");
            }
            int oldCount = header.group(2) == null ? 1 : Integer.parseInt(header.group(2));
            int newCount = header.group(4) == null ? 1 : Integer.parseInt(header.group(4));
            // An empty range is numbered after the line before it.
            int oldStart = Integer.parseInt(header.group(1)) - Math.min(oldCount, 1);
            int newStart = Integer.parseInt(header.group(3)) - Math.min(newCount, 1);
            if (oldStart < oldEnd || newStart != oldStart + growth) {
                throw lines.malformed("the hunk's line numbers do not follow from the hunks before it");
            }
            hunks.add(body(lines, oldStart, oldCount, newCount));
            oldEnd = (long) oldStart + oldCount;
            growth += newCount - oldCount;
        } while (lines.peek().startsWith("@@"));
        return hunks;
    }

    private static Hunk body(PatchLines lines, int start, int oldCount, int newCount) {
        int headerLine = lines.number();
        lines.next();
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        boolean changes = false;
        while (before.size() < oldCount || after.size() < newCount) {
            // With diff.suppressBlankEmpty, an empty line of context has no space.
            String line = lines.peek().isEmpty() ? " " : lines.peek();
            char sign = line.charAt(0);
            boolean inOld = sign == ' ' || sign == '-';
            boolean inNew = sign == ' ' || sign == '+';
            if (lines.atEnd()
                    || !(inOld || inNew)
                    || (inOld && before.size() == oldCount)
                    || (inNew && after.size() == newCount)) {
                throw lines.malformed("the hunk of line " + headerLine + " does not have the lines that it counts");
            }
            lines.next();
            boolean unterminated = lines.peek().startsWith("\\ ");
            if (unterminated) {
                if ((inOld && before.size() + 1 < oldCount)
                        || (inNew && after.size() + 1 < newCount)
                        || line.length() == 1) {
                    throw lines.malformed("only the last line of a file can lack its line feed");
                }
                lines.next();
            }
            String content = line.substring(1) + (unterminated ? "" : "\n");
            if (inOld) {
                before.add(content);
            }
            if (inNew) {
                after.add(content);
            }
            changes |= sign != ' ';
        }
        if (!changes) {
            throw lines.malformed("the hunk of line " + headerLine + " changes nothing");
        }
        return new Hunk(headerLine, start, before, after);
    }
}
