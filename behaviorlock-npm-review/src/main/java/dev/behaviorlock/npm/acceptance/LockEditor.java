package dev.behaviorlock.npm.acceptance;

import dev.behaviorlock.common.text.TextFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;

/** Adds lines to the text of a valid lock, in their sorted places. Its comments and line ends stay. */
final class LockEditor {
    private static final int HEADER_LINES = 2;

    private LockEditor() {}

    static byte[] add(byte[] content, SortedMap<String, SortedSet<String>> additions) {
        String text = TextFiles.decode(content);
        List<String> lines = new ArrayList<>(text.lines().toList());
        additions.forEach((owner, claims) -> claims.forEach(claim -> add(lines, owner, claim)));
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        return (String.join(lineEnd, lines) + lineEnd).getBytes(StandardCharsets.UTF_8);
    }

    /** A line goes right after the last one that sorts before it, so a comment stays above what it is about. */
    private static void add(List<String> lines, String owner, String claim) {
        int afterEarlierOwners = 0;
        int withinOwner = -1;
        String current = "";
        int seen = 0;
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = LockWords.split(lines.get(i));
            if (words.isEmpty()) {
                continue;
            }
            boolean isOwner = ++seen > HEADER_LINES && words.size() == 1;
            current = isOwner ? words.get(0) : current;
            if (seen <= HEADER_LINES || current.compareTo(owner) < 0) {
                afterEarlierOwners = i + 1;
            } else if (current.equals(owner)
                    && (isOwner || LockWords.join(words).compareTo(claim) < 0)) {
                withinOwner = i + 1;
            }
        }
        if (withinOwner >= 0) {
            lines.add(withinOwner, "  " + claim);
        } else {
            lines.addAll(afterEarlierOwners, List.of("", LockWords.join(List.of(owner)), "  " + claim));
        }
    }
}
