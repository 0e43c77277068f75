package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.behaviorlock.api.io.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.IOUtils;

/**
 * One HTTP request on a connection of its own. It speaks HTTP/1.0, so an answer is never chunked and ends with the
 * connection. An interrupt does not break it off: a container that was half created or half removed would be left.
 * The JDK's HTTP client can neither use a Unix socket nor hand over an upgraded connection.
 */
public final class EngineRequest implements Closeable {
    private final SocketChannel channel;
    private final Selector readable;
    private final Selector writable;
    private final long patienceMillis;
    private volatile boolean mayBeSilent;

    private final InputStream input = new BufferedInputStream(
            new BulkInputStream() {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
                    int count;
                    while ((count = channel.read(buffer)) == 0 && length > 0) {
                        await(readable, mayBeSilent ? Long.MAX_VALUE : patienceMillis);
                    }
                    return count;
                }
            },
            1 << 16);

    private final OutputStream output = new BufferedOutputStream(
            new OutputStream() {
                @Override
                public void write(int b) throws IOException {
                    write(new byte[] {(byte) b}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
                    while (buffer.hasRemaining()) {
                        if (channel.write(buffer) == 0) {
                            await(writable, patienceMillis);
                        }
                    }
                }
            },
            1 << 16);

    EngineRequest(Path socket, Duration patience) throws IOException {
        patienceMillis = patience.toMillis();
        channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        readable = Selector.open();
        writable = Selector.open();
        try {
            channel.configureBlocking(false);
            if (!channel.connect(UnixDomainSocketAddress.of(socket)) && !channel.finishConnect()) {
                throw new IOException("it accepts no more connections");
            }
            channel.register(readable, SelectionKey.OP_READ);
            channel.register(writable, SelectionKey.OP_WRITE);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    void begin(String method, String path, String headers, long length) throws IOException {
        output.write((method + " " + path + " HTTP/1.0\r\nHost: docker\r\n" + headers + "Content-Length: " + length
                        + "\r\n\r\n")
                .getBytes(US_ASCII));
    }

    /** Ends the request, reads the answer's head and returns its status. */
    int status() throws IOException {
        output.flush();
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = input.read();
            if (next < 0 || head.length() > 1 << 16) {
                throw new EOFException("it gave no answer");
            }
            head.append((char) next);
        }
        if (!head.toString().matches("(?s)HTTP/1\\.\\d \\d{3}\\b.*")) {
            throw new IOException("its answer is not HTTP");
        }
        return Integer.parseInt(head, 9, 12, 10);
    }

    /** For a stream whose silence is normal, and which its owner closes to end a wait. */
    void waitForEver() {
        mayBeSilent = true;
    }

    public InputStream input() {
        return input;
    }

    public OutputStream output() {
        return output;
    }

    private void await(Selector selector, long millis) throws IOException {
        boolean interrupted = false;
        long start = System.nanoTime();
        try {
            long left = millis;
            do {
                if (left <= 0) {
                    throw new SocketTimeoutException("it was silent for " + millis / 1000 + " seconds");
                }
                interrupted |= Thread.interrupted();
                if (selector.select(key -> {}, left) > 0) {
                    return;
                }
                left = millis - (System.nanoTime() - start) / 1_000_000;
            } while (channel.isOpen());
        } catch (ClosedSelectorException e) {
            throw new IOException("the connection was closed", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        // The descriptors are released whatever closing them reports.
        IOUtils.closeQuietly(channel, readable, writable);
    }
}
