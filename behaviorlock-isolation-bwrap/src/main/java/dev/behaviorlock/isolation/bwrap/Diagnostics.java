package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.isolation.support.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** The beginning of what a helper process prints on its standard error, to which no workload can write. */
final class Diagnostics {
    private final Thread reader;
    private volatile String text = "";

    Diagnostics(Process process) {
        this.reader = Workers.start("diagnostics", () -> {
            try (InputStream in = process.getErrorStream()) {
                text = new String(in.readNBytes(2000), StandardCharsets.UTF_8).strip();
                in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                text = "its messages could not be read: " + e.getMessage();
            }
        });
    }

    /** Returns the text of a process that has been ended. */
    String text() {
        Workers.join(reader, Duration.ofSeconds(2));
        return text;
    }
}
