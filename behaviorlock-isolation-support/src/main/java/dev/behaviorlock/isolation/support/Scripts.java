package dev.behaviorlock.isolation.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Makes programs for {@code perl -e}. The helpers are Perl because it makes raw system calls, starts in a millisecond
 * or two, and is part of every Debian and Ubuntu. They load no module, so the one binary is all that they need.
 */
public final class Scripts {
    private Scripts() {}

    /** Returns the script in a resource, after the numbers of system calls and the shared subroutines. */
    public static String program(Architecture architecture, @Nullable InputStream resource) {
        StringBuilder text = new StringBuilder("my %NUMBER = (");
        for (SyscallNumber call : SyscallNumber.values()) {
            text.append(call.name().toLowerCase(Locale.ROOT))
                    .append(" => ")
                    .append(call.on(architecture))
                    .append(", ");
        }
        return text + ");\n" + read(Scripts.class.getResourceAsStream("prelude.pl")) + read(resource);
    }

    /** Returns the text of a resource. */
    public static String read(@Nullable InputStream resource) {
        if (resource == null) {
            throw new IllegalStateException("a script is missing from the jar");
        }
        try (resource) {
            return new String(resource.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
