package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.text.Resources;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes programs for {@code perl -e}. The helpers are Perl because it makes raw system calls, starts in a millisecond
 * or two, and is part of every Debian and Ubuntu. They load no module, so the one binary is all that they need.
 */
public final class PerlScripts {
    /** Returns the script in a resource, after the numbers of system calls and the shared subroutines. */
    public static String program(Architecture architecture, @Nullable InputStream resource) {
        StringBuilder text = new StringBuilder("my %NUMBER = (");
        for (String call : Architecture.SYSCALLS.names()) {
            text.append(call + " => " + architecture.number(call) + ", ");
        }
        return text + ");\n" + Resources.text(PerlScripts.class.getResourceAsStream("prelude.pl"))
                + Resources.text(resource);
    }
}
