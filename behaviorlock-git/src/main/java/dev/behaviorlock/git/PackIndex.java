package dev.behaviorlock.git;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;

/** A version 2 pack index: sorted ids, each with its offset in the pack. */
final class PackIndex {
    private static final long MAGIC_AND_VERSION = 0xff744f63_00000002L;
    private static final int FANOUT = 8;
    private static final int IDS = FANOUT + 256 * 4;

    private final ByteBuffer bytes;
    private final int idBytes;
    private final int count;

    PackIndex(Path file, ObjectFormat format) throws IOException {
        try (FileChannel channel = StoreFiles.open(file)) {
            if (channel.size() < IDS || channel.size() > Integer.MAX_VALUE) {
                throw new IOException(file + " is no pack index");
            }
            bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
        idBytes = format.bytes();
        count = bytes.getInt(IDS - 4);
        if (bytes.getLong(0) != MAGIC_AND_VERSION || count < 0 || IDS + count * (idBytes + 8L) > bytes.limit()) {
            throw new IOException(file + " is no version 2 pack index");
        }
    }

    /** Returns the object's offset in the pack, or -1. */
    long offset(String id) {
        int at = firstNotBefore(id);
        if (at == count || !id(at).equals(id)) {
            return -1;
        }
        int offsets = IDS + count * (idBytes + 4);
        int small = bytes.getInt(offsets + 4 * at);
        return small >= 0 ? small : bytes.getLong(offsets + 4 * count + 8 * (small & Integer.MAX_VALUE));
    }

    void collect(String prefix, Set<String> ids) {
        for (int at = firstNotBefore(prefix); at < count && id(at).startsWith(prefix); at++) {
            ids.add(id(at));
        }
    }

    private int firstNotBefore(String prefix) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (id(middle).compareTo(prefix) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private String id(int at) {
        byte[] id = new byte[idBytes];
        bytes.get(IDS + at * idBytes, id);
        return HexFormat.of().formatHex(id);
    }
}
