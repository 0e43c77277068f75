package dev.behaviorlock.git;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Rebuilds an object from a base and a pack's copy and insert instructions. */
final class Delta {
    private static final int MORE = 0x80;

    static byte[] apply(byte[] base, byte[] instructions, long limit) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(instructions);
        if (size(in) != base.length) {
            throw new IOException("a delta does not fit its base");
        }
        ByteBuffer out = ByteBuffer.allocate(GitObject.checkedSize(size(in), limit));
        while (in.hasRemaining()) {
            int command = in.get() & 0xff;
            byte[] source = instructions;
            long from = in.position();
            long length = command;
            if ((command & MORE) != 0) {
                source = base;
                from = sparse(in, command, 4);
                length = sparse(in, command >> 4, 3);
                length = length == 0 ? 0x10000 : length;
            }
            if (length == 0 || from + length > source.length || length > out.remaining()) {
                throw new IOException("a delta reaches outside its object");
            }
            out.put(source, (int) from, (int) length);
            if ((command & MORE) == 0) {
                in.position((int) (from + length));
            }
        }
        if (out.hasRemaining()) {
            throw new IOException("a delta is cut short");
        }
        return out.array();
    }

    /** Reads a little-endian number of which only the bytes flagged in {@code present} are stored. */
    private static long sparse(ByteBuffer in, int present, int bytes) {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            if ((present & (1 << i)) != 0) {
                value |= (in.get() & 0xffL) << (8 * i);
            }
        }
        return value;
    }

    static long size(ByteBuffer in) throws IOException {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            int next = in.get();
            value |= (next & 0x7fL) << shift;
            if ((next & MORE) == 0) {
                return value;
            }
        }
        throw new IOException("a size is too long");
    }
}
