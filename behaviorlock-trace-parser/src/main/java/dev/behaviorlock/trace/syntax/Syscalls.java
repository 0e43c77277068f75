package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.api.text.WordLists;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import org.jspecify.annotations.Nullable;

/** Every system call that the normalizer knows, found by the bytes of its name. */
final class Syscalls {
    /** A name is read as a number in this radix, which tells names apart while it fits a long. */
    static final int RADIX = 39;

    private static final int EXACT_LENGTH = 12;
    private static final byte[] DIGITS = new byte[256];
    private static final int SLOTS = 2048;
    private static final long[] CODES = new long[SLOTS];
    private static final @Nullable Syscall[] BY_HASH = new Syscall[SLOTS];

    static {
        String alphabet = "abcdefghijklmnopqrstuvwxyz0123456789_?";
        for (int i = 0; i < alphabet.length(); i++) {
            DIGITS[alphabet.charAt(i)] = (byte) (i + 1);
        }
        WordLists table = new WordLists(Syscalls.class.getResourceAsStream("syscalls.properties"));
        for (String kind : table.names()) {
            for (String entry : table.get(kind)) {
                Syscall call = parse(Kind.valueOf(kind), entry);
                long code = 0;
                for (byte c : Lexer.ascii(call.name())) {
                    code = code * RADIX + digit(c);
                }
                int slot = slot(code);
                while (BY_HASH[slot] != null) {
                    slot = (slot + 1) & (SLOTS - 1);
                }
                BY_HASH[slot] = call;
                CODES[slot] = code;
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

    /** Returns the value of a byte in a name, or 0 if no name has it. */
    static int digit(byte c) {
        return DIGITS[c & 0xff];
    }

    private static int slot(long code) {
        return (int) ((code * 0x9E3779B97F4A7C15L) >>> 40) & (SLOTS - 1);
    }

    /** Finds a call by its name and that name's number. */
    static Syscall find(byte[] b, int from, int to, long code) {
        for (int slot = slot(code); ; slot = (slot + 1) & (SLOTS - 1)) {
            Syscall call = BY_HASH[slot];
            if (call == null) {
                return Syscall.plain(Lexer.raw(b, from, to), Kind.UNKNOWN);
            }
            if (CODES[slot] == code
                    && call.name().length() == to - from
                    && (to - from <= EXACT_LENGTH || Lexer.startsWith(b, from, to, call.name()))) {
                return call;
            }
        }
    }
}
