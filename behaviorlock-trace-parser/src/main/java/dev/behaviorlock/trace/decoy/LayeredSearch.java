package dev.behaviorlock.trace.decoy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** One search through layers of encoding, within a bound on the bytes that it decodes. */
final class LayeredSearch {
    private static final int MAX_LAYERS = 3;
    private static final int MAX_INFLATED = 4 << 20;
    private static final int MIN_RUN = 16;
    private static final int INFLATER_COST = 1024;
    private static final int GZIP_HEADER = 10;
    private static final byte[] HEX_DIGITS = digits("0123456789abcdef", "0123456789ABCDEF");
    private static final String ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final byte[] BASE64_DIGITS = digits(ALPHANUMERIC + "+/", ALPHANUMERIC + "-_");

    private final DecoyIndex needles;
    private long budget;

    LayeredSearch(DecoyIndex needles, int length) {
        this.needles = needles;
        this.budget = 4L * MAX_INFLATED + 16L * length;
    }

    List<DecoyMatch> find(byte[] data, int to, int layer) {
        List<DecoyMatch> matches = new ArrayList<>();
        needles.search(data, to, matches);
        if (layer < MAX_LAYERS && budget > 0) {
            percent(data, to, layer, matches);
            compressed(data, to, layer, matches);
            runs(data, to, layer, 4, matches);
            runs(data, to, layer, 6, matches);
        }
        return matches;
    }

    private void percent(byte[] data, int to, int layer, List<DecoyMatch> matches) {
        int first = 0;
        while (first < to && !isEscape(data, first, to)) {
            first++;
        }
        if (first == to) {
            return;
        }
        byte[] decoded = new byte[to];
        int[] origin = new int[to + 1];
        int length = 0;
        for (int i = 0; i < to; i++) {
            origin[length] = i;
            if (isEscape(data, i, to)) {
                decoded[length++] = (byte) (digit(data[i + 1], 4) << 4 | digit(data[i + 2], 4));
                i += 2;
            } else {
                decoded[length++] = data[i];
            }
        }
        origin[length] = to;
        budget -= length;
        for (DecoyMatch inner : find(decoded, length, layer + 1)) {
            matches.add(new DecoyMatch(inner.id(), origin[inner.start()], origin[inner.end()], inner.encoded()));
        }
    }

    private static boolean isEscape(byte[] data, int at, int to) {
        return data[at] == '%' && at + 2 < to && digit(data[at + 1], 4) >= 0 && digit(data[at + 2], 4) >= 0;
    }

    /** Decodes each run of hex (4 bits a character) or base64 (6), which may be wrapped or split into labels. */
    private void runs(byte[] data, int to, int layer, int bits, List<DecoyMatch> matches) {
        for (int start = 0; start + MIN_RUN <= to && budget > 0; start++) {
            int end = start;
            int digits = 0;
            for (; end < to; end++) {
                byte b = data[end];
                if (digit(b, bits) >= 0) {
                    digits++;
                } else if (digits == 0 || (b != '.' && b != '\n' && b != '\r')) {
                    break;
                }
            }
            for (int skip = 0; digits >= MIN_RUN && skip < (bits == 4 ? 2 : 4); skip++) {
                decodeRun(data, start, end, skip, layer, bits, matches);
            }
            start = end;
        }
    }

    private void decodeRun(byte[] data, int start, int end, int skip, int layer, int bits, List<DecoyMatch> matches) {
        byte[] decoded = new byte[end - start];
        int length = 0;
        int pending = 0;
        int pendingBits = -skip * bits;
        for (int i = start; i < end; i++) {
            int digit = digit(data[i], bits);
            if (digit >= 0) {
                pending = pending << bits | digit;
                pendingBits += bits;
                if (pendingBits >= 8) {
                    pendingBits -= 8;
                    decoded[length++] = (byte) (pending >> pendingBits);
                }
            }
        }
        budget -= length;
        DecoyMatch previous = null;
        for (DecoyMatch inner : find(decoded, length, layer + 1)) {
            // Mapping back walks the run, so it is charged; past the budget the whole run stands for the match.
            budget -= end - start;
            DecoyMatch outer = budget <= 0
                    ? new DecoyMatch(inner.id(), start, end, true)
                    : new DecoyMatch(
                            inner.id(),
                            position(data, start, end, bits, skip + inner.start() * 8L / bits),
                            position(data, start, end, bits, skip + (inner.end() * 8L - 1) / bits) + 1,
                            true);
            if (!outer.equals(previous)) {
                matches.add(outer);
            }
            previous = outer;
        }
    }

    private static int position(byte[] data, int start, int end, int bits, long ordinal) {
        long seen = 0;
        for (int i = start; i < end; i++) {
            if (digit(data[i], bits) >= 0 && seen++ == ordinal) {
                return i;
            }
        }
        return end - 1;
    }

    private void compressed(byte[] data, int to, int layer, List<DecoyMatch> matches) {
        for (int i = 0; i + GZIP_HEADER < to && budget > 0; i++) {
            int second = data[i + 1] & 0xff;
            if (data[i] == 0x1f && second == 0x8b && data[i + 2] == 8) {
                inflate(data, i, gzipBody(data, i, to), to, 8, layer, matches);
            } else if (data[i] == 0x78 && (second == 0x9c || second == 0xda || second == 0x01)) {
                inflate(data, i, i + 2, to, 4, layer, matches);
            }
        }
    }

    private static int gzipBody(byte[] data, int header, int to) {
        int flags = data[header + 3];
        int at = header + GZIP_HEADER;
        if ((flags & 4) != 0 && at + 1 < to) {
            at += 2 + (data[at] & 0xff) + ((data[at + 1] & 0xff) << 8);
        }
        for (int text = Integer.bitCount(flags & (8 | 16)); text > 0 && at < to; at++) {
            text -= data[at] == 0 ? 1 : 0;
        }
        return Math.min(to, at + ((flags & 2) != 0 ? 2 : 0));
    }

    private void inflate(byte[] data, int header, int body, int to, int trailer, int layer, List<DecoyMatch> matches) {
        byte[] out = new byte[INFLATER_COST];
        int length;
        int end;
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(data, body, to - body);
            try {
                for (int n = 0; n < MAX_INFLATED; n = (int) inflater.getBytesWritten()) {
                    out = n == out.length ? Arrays.copyOf(out, n * 2) : out;
                    if (inflater.inflate(out, n, out.length - n) == 0) {
                        break;
                    }
                }
                end = (int) Math.min(to, body + inflater.getBytesRead() + trailer);
            } catch (DataFormatException damaged) {
                // What came before the damage still counts: the receiver can read it too.
                end = to;
            }
            length = (int) inflater.getBytesWritten();
        } finally {
            inflater.end();
        }
        budget -= length + INFLATER_COST + (body - header);
        for (DecoyMatch inner : find(out, length, layer + 1)) {
            DecoyMatch outer = new DecoyMatch(inner.id(), header, end, true);
            if (matches.isEmpty() || !matches.get(matches.size() - 1).equals(outer)) {
                matches.add(outer);
            }
        }
    }

    private static int digit(byte b, int bits) {
        return (bits == 4 ? HEX_DIGITS : BASE64_DIGITS)[b & 0xff];
    }

    /** Returns the value of each byte as a digit of any of these alphabets, or -1. */
    private static byte[] digits(String... alphabets) {
        byte[] values = new byte[256];
        Arrays.fill(values, (byte) -1);
        for (String alphabet : alphabets) {
            alphabet.chars().forEach(digit -> values[digit] = (byte) alphabet.indexOf(digit));
        }
        return values;
    }
}
