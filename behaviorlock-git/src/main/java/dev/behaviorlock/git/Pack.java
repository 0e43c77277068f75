package dev.behaviorlock.git;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** One pack file. Not thread-safe. */
record Pack(Path file, PackIndex index, ObjectFormat format) {
    private static final List<String> TYPES = List.of("commit", "tree", "blob", "tag");
    private static final int OFFSET_DELTA = 6;
    private static final int ID_DELTA = 7;
    /** git itself writes no chain deeper than 4,095. */
    private static final int MAX_DEPTH = 4096;
    /** A small object may be stored as a delta of a larger one. */
    private static final long MAX_BASE_BYTES = 128L << 20;

    private static final long MAX_CHAIN_BYTES = 8L << 30;

    /** An entry's header; {@code base} is the offset of a delta's base, or -1. */
    private record Entry(long offset, int type, long size, long data, long base) {}

    GitObject read(long offset, long limit, BaseCache cache) throws IOException {
        // A channel for each read, because an interrupt closes it for every thread that shares it.
        try (FileChannel channel = StoreFiles.open(file)) {
            long baseLimit = Math.max(limit, MAX_BASE_BYTES);
            Deque<Entry> deltas = new ArrayDeque<>();
            long at = offset;
            GitObject object = cache.get(file, at);
            while (object == null) {
                Entry entry = entry(channel, at);
                if (entry.base() < 0) {
                    byte[] content = inflate(channel, entry, deltas.isEmpty() ? limit : baseLimit);
                    object = new GitObject(TYPES.get(entry.type() - 1), content);
                } else if (deltas.size() == MAX_DEPTH) {
                    throw new IOException("its chain of deltas does not end");
                } else {
                    deltas.push(entry);
                    at = entry.base();
                    object = cache.get(file, at);
                }
            }
            long rebuilt = 0;
            while (!deltas.isEmpty()) {
                cache.put(file, at, object);
                Entry delta = deltas.pop();
                byte[] instructions = inflate(channel, delta, baseLimit);
                object = new GitObject(
                        object.type(),
                        Delta.apply(object.content(), instructions, deltas.isEmpty() ? limit : baseLimit));
                at = delta.offset();
                rebuilt += (long) object.content().length + instructions.length;
                if (rebuilt > MAX_CHAIN_BYTES) {
                    throw new IOException("its chain of deltas is too costly to rebuild");
                }
            }
            GitObject.checkedSize(object.content().length, limit);
            return new GitObject(object.type(), object.content().clone());
        }
    }

    private Entry entry(FileChannel channel, long offset) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(64);
        channel.read(header, offset);
        header.flip();
        int first = header.get();
        int type = (first >> 4) & 7;
        long size = (first & 15) | (first < 0 ? Delta.size(header) << 4 : 0);
        long base = -1;
        if (type == OFFSET_DELTA) {
            base = offset - distance(header);
        } else if (type == ID_DELTA) {
            byte[] id = new byte[format.bytes()];
            header.get(id);
            base = index.offset(HexFormat.of().formatHex(id));
        }
        if (base < 0 && (type < 1 || type > TYPES.size())) {
            throw new IOException("its entry in " + file.getFileName() + " has no type or no base");
        }
        return new Entry(offset, type, size, offset + header.position(), base);
    }

    private static long distance(ByteBuffer header) {
        int next = header.get();
        long distance = next & 0x7f;
        while (next < 0) {
            next = header.get();
            distance = ((distance + 1) << 7) | (next & 0x7f);
        }
        return distance;
    }

    private static byte[] inflate(FileChannel channel, Entry entry, long limit) throws IOException {
        int size = GitObject.checkedSize(entry.size(), limit);
        Inflater inflater = new Inflater();
        try {
            InputStream stored = Channels.newInputStream(channel.position(entry.data()));
            return GitObject.readExactly(new InflaterInputStream(stored, inflater, 8192), size);
        } finally {
            inflater.end();
        }
    }
}
