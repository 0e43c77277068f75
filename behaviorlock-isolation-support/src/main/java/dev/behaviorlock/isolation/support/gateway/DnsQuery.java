package dev.behaviorlock.isolation.support.gateway;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * A DNS query with one question, as RFC 1035 lays it out, and the answers to it. dnsjava is only the tests' judge of
 * these: its messages start SLF4J, which prints a warning wherever the application has no logger. A backend must not
 * print, and every resolution of dependencies comes through here.
 *
 * @param end where the question ends in the query
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record DnsQuery(byte[] query, int end, String name) {
    private static final int HEADER = 12;
    private static final int LONGEST_LABEL = 63;
    private static final int LONGEST_NAME = 255;
    private static final short TYPE_A = 1;
    private static final short CLASS_INTERNET = 1;
    private static final int NO_SUCH_NAME = 3;

    static Optional<DnsQuery> parse(byte[] query) {
        if (query.length <= HEADER || (query[2] & 0xf8) != 0 || query[4] != 0 || query[5] != 1) {
            return Optional.empty();
        }
        StringBuilder name = new StringBuilder();
        int at = HEADER;
        for (int length; (length = query[at++] & 0xff) != 0; ) {
            if (length > LONGEST_LABEL || at + length >= Math.min(query.length, HEADER + LONGEST_NAME)) {
                return Optional.empty();
            }
            name.append(name.length() == 0 ? "" : ".");
            for (int i = 0; i < length; i++) {
                int c = query[at++] & 0xff;
                // A dot inside a label must not make one name pass for another.
                boolean plain = c > ' ' && c <= '~' && c != '.' && c != '\\';
                name.append(plain ? String.valueOf((char) c) : String.format(Locale.ROOT, "\\%03d", c));
            }
        }
        if (name.length() == 0 || at + 4 > query.length) {
            return Optional.empty();
        }
        return Optional.of(new DnsQuery(query, at + 4, name.toString().toLowerCase(Locale.ROOT)));
    }

    byte[] refusal() {
        return reply(NO_SUCH_NAME, 0).array();
    }

    /** Returns the answer for a name that has this IPv4 address and no other record. */
    byte[] answer(int address) {
        if (ByteBuffer.wrap(query).getShort(end - 4) != TYPE_A) {
            return reply(0, 0).array();
        }
        return reply(0, 1)
                .putShort((short) (0xc000 | HEADER))
                .putShort(TYPE_A)
                .putShort(CLASS_INTERNET)
                .putInt(60)
                .putShort((short) 4)
                .putInt(address)
                .array();
    }

    private ByteBuffer reply(int code, int answers) {
        int authoritativeWithRecursion = 0x8480 | (query[2] & 1) << 8;
        return ByteBuffer.allocate(end + 16 * answers)
                .put(query, 0, 2)
                .putShort((short) (authoritativeWithRecursion | code))
                .putShort((short) 1)
                .putShort((short) answers)
                .putInt(0)
                .put(Arrays.copyOfRange(query, HEADER, end));
    }
}
