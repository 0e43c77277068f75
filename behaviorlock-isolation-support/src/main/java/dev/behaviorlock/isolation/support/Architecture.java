package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.text.WordLists;
import java.util.Locale;
import java.util.Optional;

/** A processor for which the guards are written. */
public enum Architecture {
    X86_64(0xC000003E),
    AARCH64(0xC00000B7);

    static final WordLists SYSCALLS =
            new WordLists(Architecture.class.getResourceAsStream("syscall-numbers.properties"));

    private final int audit;

    Architecture(int audit) {
        this.audit = audit;
    }

    /** Returns the architecture that Java, Docker or the kernel calls by this name. */
    public static Optional<Architecture> named(String name) {
        return switch (name) {
            case "amd64", "x86_64" -> Optional.of(X86_64);
            case "arm64", "aarch64" -> Optional.of(AARCH64);
            default -> Optional.empty();
        };
    }

    /** Returns the name that {@code uname -m} prints. */
    public String machine() {
        return name().toLowerCase(Locale.ROOT);
    }

    int audit() {
        return audit;
    }

    /** Returns a system call's number, or -1 if this processor lacks the call. */
    int number(String call) {
        return Integer.parseInt(SYSCALLS.get(call).get(this == X86_64 ? 0 : 1));
    }
}
