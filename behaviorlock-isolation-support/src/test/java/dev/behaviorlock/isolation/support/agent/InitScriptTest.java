package dev.behaviorlock.isolation.support.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.PerlScripts;
import org.junit.jupiter.api.Test;

class InitScriptTest {
    @Test
    void compilesWithoutAWarning() throws Exception {
        String program = PerlScripts.program(Architecture.X86_64, Agent.class.getResourceAsStream("init.pl"));
        Process perl = new ProcessBuilder("env", "LC_ALL=C", "perl", "-wc", "-e", program)
                .redirectErrorStream(true)
                .start();
        assertEquals("-e syntax OK\n", new String(perl.getInputStream().readAllBytes(), UTF_8));
    }
}
