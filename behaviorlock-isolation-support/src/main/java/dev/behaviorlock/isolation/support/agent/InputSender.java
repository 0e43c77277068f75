package dev.behaviorlock.isolation.support.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Sends a request's inputs to {@code init.pl}: for each entry a message, and after a file's its content. */
public final class InputSender {
    private final OutputStream out;
    private final BooleanSupplier mustStop;
    private final byte[] buffer = new byte[1 << 16];

    InputSender(OutputStream out, BooleanSupplier mustStop) {
        this.out = out;
        this.mustStop = mustStop;
    }

    void send(List<Input> inputs) throws IOException, InterruptedException {
        for (Input input : inputs) {
            byte[] path = input.path().getBytes(UTF_8);
            byte[] content = input.content();
            if (input.kind() == Input.Kind.DIRECTORY) {
                out.write(entry("directory", path).toBytes());
            } else if (input.kind() == Input.Kind.TREE) {
                tree(input.source().orElseThrow(), path);
            } else if (input.kind() == Input.Kind.SYMLINK) {
                link(path, content);
            } else {
                file(path, input.mode(), content.length);
                out.write(content);
            }
        }
    }

    private void tree(Path source, byte[] target) throws IOException, InterruptedException {
        out.write(entry("directory", target).toBytes());
        for (Path child : fromHost(source, () -> children(source))) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            } else if (mustStop.getAsBoolean()) {
                return;
            }
            byte[] name = bytesOf(child.getFileName());
            byte[] path = ByteBuffer.allocate(target.length + 1 + name.length)
                    .put(target)
                    .put((byte) '/')
                    .put(name)
                    .array();
            PosixFileAttributes status = fromHost(
                    child, () -> Files.readAttributes(child, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
            if (status.isDirectory()) {
                tree(child, path);
            } else if (status.isSymbolicLink()) {
                link(path, bytesOf(fromHost(child, () -> Files.readSymbolicLink(child))));
            } else if (status.isRegularFile()) {
                boolean executable = status.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
                file(path, executable ? 0755 : 0644, status.size());
                copy(child, status.size());
            } else {
                throw new RequestRefusedException("the input " + child + " is a special file; take it out");
            }
        }
    }

    private void copy(Path file, long size) throws IOException {
        try (InputStream in = fromHost(file, () -> Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS))) {
            for (long left = size; left > 0; ) {
                int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
                if (count < 0) {
                    throw new RequestRefusedException("the input " + file + " shrank while it was read; try again");
                }
                out.write(buffer, 0, count);
                left -= count;
            }
        }
    }

    private static Message entry(String kind, byte[] path) {
        return new Message().add(kind).add(path);
    }

    private void link(byte[] path, byte[] target) throws IOException {
        out.write(entry("link", path).add(target).toBytes());
    }

    private void file(byte[] path, int mode, long size) throws IOException {
        out.write(entry("file", path).add(mode & 0777).add(size).toBytes());
    }

    private static List<Path> children(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList();
        }
    }

    private interface Reading<T> {
        T read() throws IOException;
    }

    /** Keeps a fault of the caller's files apart from one of the sandbox. */
    private static <T> T fromHost(Path path, Reading<T> reading) {
        try {
            return reading.read();
        } catch (IOException e) {
            throw new RequestRefusedException("the input " + path + " cannot be read: " + e, e);
        }
    }

    /** Returns a path's own bytes. Its text depends on the JVM's locale, but its URI spells them out. */
    public static byte[] bytesOf(Path path) {
        String text = path.toString();
        if (US_ASCII.newEncoder().canEncode(text)) {
            return text.getBytes(US_ASCII);
        }
        URI uri = Path.of("/").resolve(path).toUri();
        String escaped = uri.getRawPath().replaceFirst("/$", "").substring(path.isAbsolute() ? 0 : 1);
        return URLDecoder.decode(escaped.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
    }
}
