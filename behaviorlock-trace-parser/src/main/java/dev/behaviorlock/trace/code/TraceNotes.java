package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Limit;
import dev.behaviorlock.trace.syntax.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The notes of one trace, found without parsing its calls.
 *
 * @param scripts the JavaScript files that were opened, by absolute path
 */
public record TraceNotes(List<Note> notes, Set<String> scripts) {
    private static final int MAX_KEPT = 100_000;

    public static TraceNotes of(@Nullable Artifact trace) {
        TraceNotes found = new TraceNotes(new ArrayList<>(), new LinkedHashSet<>());
        if (trace == null) {
            return found;
        }
        try (InputStream input = trace.open()) {
            LineReader lines = new LineReader(input);
            while (lines.next() && found.notes.size() + found.scripts.size() < MAX_KEPT) {
                found.read(lines.text(), lines.number());
            }
        } catch (IOException e) {
            throw LineReader.unreadable("the trace", e);
        } catch (Limit.Exceeded e) {
            // The profile says that the trace passed a limit. The notes before that still explain its findings.
        }
        return found;
    }

    private void read(String line, long number) {
        int open = line.indexOf('"');
        int close = line.indexOf('"', open + 1);
        if (close < 0) {
            return;
        }
        if (line.startsWith(Note.DIRECTORY, open + 1)) {
            String thread = line.substring(0, Math.max(0, line.indexOf(' ')));
            notes.add(Note.parse(
                    thread.matches("[0-9]{1,18}") ? Long.parseLong(thread) : 0,
                    number,
                    line.substring(open + 1, close)));
        } else if (line.startsWith("js\", O_RDONLY", close - 2)) {
            scripts.add(Bytes.decode(Bytes.unescaped(line.substring(open + 1, close))));
        }
    }
}
