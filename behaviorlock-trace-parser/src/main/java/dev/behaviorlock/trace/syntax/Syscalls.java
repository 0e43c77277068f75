package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.text.WordLists;
import dev.behaviorlock.trace.syntax.Syscall.Kind;

/** Every system call that the normalizer knows, found by the bytes of its name. */
final class Syscalls {
    /** By the hash code of the name, so that finding a call makes no string. */
    private static final IntMap<Syscall> BY_HASH = new IntMap<>();

    static {
        WordLists table = new WordLists(Syscalls.class.getResourceAsStream("syscalls.properties"));
        for (String kind : table.names()) {
            for (String entry : table.get(kind)) {
                Syscall call = parse(Kind.valueOf(kind), entry);
                if (BY_HASH.get(call.name().hashCode()) != null) {
                    throw new IllegalStateException(call.name() + " is listed twice, or has another call's hash code");
                }
                BY_HASH.put(call.name().hashCode(), call);
            }
        }
    }

    private static Syscall parse(Kind kind, String entry) {
        int colon = entry.indexOf(':');
        if (colon < 0) {
            return Syscall.plain(entry, kind);
        }
        String shape = entry.substring(colon + 1);
        return new Syscall(
                entry.substring(0, colon),
                kind,
                shape.indexOf('d'),
                Math.max(shape.indexOf('p'), shape.indexOf('n')),
                shape.indexOf('f'),
                shape.indexOf('n') < 0,
                shape.indexOf('D'),
                shape.indexOf('P'));
    }

    /** Finds a call by the bytes of its name and their {@link String#hashCode()}. */
    static Syscall find(byte[] b, int from, int to, int hash) {
        Syscall call = BY_HASH.get(hash);
        return call != null && call.name().length() == to - from && Lexer.startsWith(b, from, to, call.name())
                ? call
                : Syscall.plain(Lexer.raw(b, from, to), Kind.UNKNOWN);
    }
}
