package dev.behaviorlock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.engine.ProgressEvent;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static String downloadsAndResult(boolean terminal) {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(screen, true, UTF_8);
        Console console = new Console(stream, stream, Map.of(), terminal, terminal, new Termination());
        Progress progress = new Progress(console, false);
        for (String name : new String[] {"a", "b".repeat(200), "c"}) {
            progress.event(ProgressEvent.builder(ProgressEvent.Kind.DOWNLOADING)
                    .message("downloading " + name)
                    .build());
        }
        console.line("result");
        return screen.toString(UTF_8);
    }

    @Test
    void aTerminalShowsOneLineThatTheResultReplaces() {
        String screen = downloadsAndResult(true);

        assertEquals(screen.length() - 1, screen.indexOf('\n'));
        assertTrue(screen.endsWith("downloading c\r\033[K\rresult\n"), screen);
        assertTrue(screen.replace("\033[K", "").lines().allMatch(line -> line.length() < 80), screen);
    }

    @Test
    void aLogHasALineForEachEvent() {
        assertEquals(4, downloadsAndResult(false).lines().count());
    }
}
