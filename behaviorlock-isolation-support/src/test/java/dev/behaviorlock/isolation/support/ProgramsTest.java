package dev.behaviorlock.isolation.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ProgramsTest {
    @Test
    void readsTheLoadersList() {
        String listed = """
                /usr/bin/a:
                \tlinux-vdso.so.1 (0x00007ffd)
                \tlibz.so.1 => /opt/a b/bin/../lib/libz.so.1 (0x00007f01)
                \tlibgone.so => not found
                \t/lib64/ld-linux-x86-64.so.2 (0x00007f02)
                """;
        assertEquals(
                List.of(Path.of("/opt/a b/bin/../lib/libz.so.1"), Path.of("/lib64/ld-linux-x86-64.so.2")),
                Programs.libraries(listed));
    }

    @Test
    void takesAnAnswerThatIsLargerThanAPipe() throws IOException {
        assertEquals(
                300_000,
                Programs.output(Programs.command("perl", "-e", "print 'x' x 300000")
                                .start())
                        .length());
    }

    @Test
    void endsAProgramThatGivesNoAnswer() throws IOException {
        Process silent = Programs.command("sleep", "60").start();
        assertThrows(IOException.class, () -> Programs.output(silent, Duration.ofSeconds(1)));
        assertFalse(silent.isAlive());
    }
}
