package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** The beginning of what a helper process prints on its standard error. */
public final class Diagnostics {
    public static final int MOST_BYTES = 2000;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final Thread reader;

    public Diagnostics(Process process) {
        reader = Workers.start("diagnostics", () -> {
            try (InputStream in = process.getErrorStream()) {
                for (int next; kept.size() < MOST_BYTES && (next = in.read()) >= 0; ) {
                    kept.write(next);
                }
                in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                // The process is gone, and what it said until then is kept.
            }
        });
    }

    /** Waits until no process holds the stream open any more. */
    public void awaitEnd(Duration patience) {
        Workers.join(reader, patience);
    }

    /** Returns the text on one line, after a moment's wait for the last words of a process that is ending. */
    public String text() {
        awaitEnd(Duration.ofSeconds(2));
        return oneLine(kept.toString(UTF_8));
    }

    /** Returns untrusted text without its line breaks and other control characters. */
    public static String oneLine(String text) {
        return text.replaceAll("\\p{C}+", " ").strip();
    }
}
