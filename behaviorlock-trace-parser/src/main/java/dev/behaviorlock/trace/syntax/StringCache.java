package dev.behaviorlock.trace.syntax;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers recently decoded strings, so that a repeated name costs no allocation and keeps its hash code. */
public final class StringCache {
    private static final int SLOTS = 1 << 15;
    private static final int MAX_LENGTH = 256;

    private final @Nullable Known[] known = new Known[SLOTS];
    private final byte[] scratch = new byte[MAX_LENGTH + Long.BYTES];
    private final ByteBuffer words = ByteBuffer.wrap(scratch).order(ByteOrder.LITTLE_ENDIAN);

    String decode(byte[] b, int from, int to) {
        int length = to - from;
        if (length > MAX_LENGTH) {
            return Lexer.unescape(b, from, to);
        }
        System.arraycopy(b, from, scratch, 0, length);
        words.putLong(length, 0);
        long hash = length;
        for (int i = 0; i < length; i += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) ^ words.getLong(i)) * 0x9E3779B97F4A7C15L;
        }
        int slot = (int) (hash >>> 40) & (SLOTS - 2);
        for (int way = slot; way <= slot + 1; way++) {
            Known entry = known[way];
            if (entry != null && Arrays.equals(entry.escaped, 0, entry.escaped.length, b, from, to)) {
                return entry.text;
            }
        }
        Known entry = new Known(Arrays.copyOfRange(b, from, to), Lexer.unescape(b, from, to));
        known[slot + 1] = known[slot];
        known[slot] = entry;
        return entry.text;
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared or handed out.
    private record Known(byte[] escaped, String text) {}
}
