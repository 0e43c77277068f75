package dev.behaviorlock.git;

import static dev.behaviorlock.git.GitException.Kind.TOO_LARGE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** An object's type and content. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record GitObject(String type, byte[] content) {
    /** Returns the values of a commit's or tag's header lines with this name. */
    List<String> headers(String name) {
        return new String(content, ISO_8859_1)
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.startsWith(name + " "))
                .map(line -> line.substring(name.length() + 1))
                .toList();
    }

    static int checkedSize(long size, long limit) {
        if (size < 0 || size > Math.min(limit, Integer.MAX_VALUE - 16)) {
            throw new GitException(TOO_LARGE, "has " + size + " bytes; the limit is " + limit);
        }
        return (int) size;
    }

    /** Reads the rest of an inflating stream, which must have exactly the declared size. */
    static byte[] readExactly(InputStream in, int size) throws IOException {
        byte[] content = in.readNBytes(size);
        if (content.length != size || in.read() != -1) {
            throw new IOException("its size is not the declared one");
        }
        return content;
    }
}
