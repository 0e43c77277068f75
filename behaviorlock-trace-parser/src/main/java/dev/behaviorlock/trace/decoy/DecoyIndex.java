package dev.behaviorlock.trace.decoy;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Searches for every value and its direct encodings in one pass. Only letters and digits are compared, without case,
 * so one needle covers both base64 alphabets, wrapped lines, spaced hex and a value split across DNS labels.
 */
final class DecoyIndex {
    /** A value with fewer letters and digits than this would match by chance, and is compared exactly. */
    private static final int KEY_LENGTH = Long.BYTES;

    private static final int FILTER_BITS = 16;

    private final Map<Long, List<Needle>> byPrefix = new HashMap<>();
    private final BitSet filter = new BitSet(1 << FILTER_BITS);
    private final List<Needle> exact = new ArrayList<>();

    DecoyIndex(Map<String, String> valuesById) {
        for (Map.Entry<String, String> decoy : valuesById.entrySet()) {
            String id = decoy.getKey();
            byte[] value = decoy.getValue().getBytes(StandardCharsets.UTF_8);
            if (!add(id, value, false)) {
                exact.add(new Needle(id, value, false));
            }
            add(id, HexFormat.of().formatHex(value).getBytes(StandardCharsets.US_ASCII), true);
            for (int shift = 0; shift < 3; shift++) {
                add(id, base64Core(value, shift), true);
            }
        }
    }

    /** Returns the base64 characters that depend on the value alone when {@code shift} bytes precede it. */
    private static byte[] base64Core(byte[] value, int shift) {
        byte[] shifted = new byte[shift + value.length];
        System.arraycopy(value, 0, shifted, shift, value.length);
        int from = (shift * 8 + 5) / 6;
        return Arrays.copyOfRange(Base64.getEncoder().encode(shifted), from, Math.max(from, shifted.length * 8 / 6));
    }

    private boolean add(String id, byte[] form, boolean encoded) {
        byte[] letters = new byte[form.length];
        int length = 0;
        long key = 0;
        for (byte b : form) {
            int letter = letter(b);
            if (letter != 0) {
                key = length < KEY_LENGTH ? key << 8 | letter : key;
                letters[length++] = (byte) letter;
            }
        }
        if (length < KEY_LENGTH) {
            return false;
        }
        filter.set(slot(key));
        return byPrefix.computeIfAbsent(key, unused -> new ArrayList<>())
                .add(new Needle(id, Arrays.copyOf(letters, length), encoded));
    }

    void search(byte[] data, int to, List<DecoyMatch> matches) {
        long key = 0;
        for (int i = 0; i < to; i++) {
            int letter = letter(data[i]);
            if (letter == 0) {
                continue;
            }
            key = key << 8 | letter;
            List<Needle> candidates = filter.get(slot(key)) ? byPrefix.get(key) : null;
            if (candidates != null) {
                for (Needle needle : candidates) {
                    confirm(needle, data, i, to, matches);
                }
            }
        }
        for (Needle needle : exact) {
            int length = needle.bytes.length;
            for (int i = 0; i + length <= to; i++) {
                if (Arrays.equals(data, i, i + length, needle.bytes, 0, length)) {
                    matches.add(new DecoyMatch(needle.id, i, i + length, false));
                }
            }
        }
    }

    private static void confirm(Needle needle, byte[] data, int keyEnd, int to, List<DecoyMatch> matches) {
        int end = keyEnd + 1;
        for (int matched = KEY_LENGTH; matched < needle.bytes.length; end++) {
            if (end == to) {
                return;
            }
            int letter = letter(data[end]);
            if (letter != 0 && letter != needle.bytes[matched++]) {
                return;
            }
        }
        int start = keyEnd;
        for (int seen = 1; seen < KEY_LENGTH; seen += letter(data[start]) == 0 ? 0 : 1) {
            start--;
        }
        matches.add(new DecoyMatch(needle.id, start, end, needle.encoded));
    }

    private static int slot(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - FILTER_BITS));
    }

    /** Returns a letter in lower case or a digit, and 0 for any other byte. */
    static int letter(byte b) {
        int lower = b | 0x20;
        return b >= '0' && b <= '9' ? b : lower >= 'a' && lower <= 'z' ? lower : 0;
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared or handed out.
    private record Needle(String id, byte[] bytes, boolean encoded) {}
}
