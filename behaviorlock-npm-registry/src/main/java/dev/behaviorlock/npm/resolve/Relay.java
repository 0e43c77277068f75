package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The only thing that npm can talk to while it resolves. Of a request it takes a valid package name and nothing else,
 * and it passes on no byte of the registry's answer as it came, so neither side can reach the other.
 */
final class Relay implements Gateway {
    static final Destination DESTINATION = Destination.tcp("registry.invalid", 80);
    static final String ADDRESS = "http://" + DESTINATION.host() + "/";
    static final String STAND_IN = "/-/stand-in-";

    private static final int MAX_HEAD = 64 * 1024;

    private final RedactedRegistry redacted;
    private final boolean withTimes;
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    Relay(RedactedRegistry redacted, boolean withTimes) {
        this.redacted = redacted;
        this.withTimes = withTimes;
    }

    @Override
    public void serve(Connection connection) throws IOException {
        InputStream input = new BufferedInputStream(connection.input());
        OutputStream output = new BufferedOutputStream(connection.output());
        while (true) {
            String[] request;
            try {
                request = requestLine(input).split(" ", -1);
            } catch (EOFException e) {
                return;
            }
            if (request.length != 3 || !request[0].equals("GET") || !request[1].startsWith("/")) {
                respond(output, "405 Method Not Allowed", null);
                return;
            }
            try {
                byte[] body = answer(request[1].substring(1).replace("%2f", "/").replace("%2F", "/"));
                respond(output, body == null ? "404 Not Found" : "200 OK", body);
            } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
                respond(output, "502 Bad Gateway", null);
            }
        }
    }

    /** Throws the first failure of the registry. npm would drop an optional dependency over it and report success. */
    void requireNoFailure() {
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    /** Reads a request's head and returns its first line. The JDK's server needs a socket, and this is a pair of streams. */
    private static String requestLine(InputStream input) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = input.read();
            if (next < 0 || head.length() == MAX_HEAD) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.substring(0, head.indexOf("\r\n"));
    }

    private byte @Nullable [] answer(String path) {
        if (PackageNames.isName(path)) {
            return redacted.list(path, withTimes);
        }
        int split = path.indexOf(STAND_IN);
        if (split < 0 || !path.endsWith(".tgz")) {
            return null;
        }
        String name = path.substring(0, split);
        String version = path.substring(split + STAND_IN.length(), path.length() - ".tgz".length());
        return PackageNames.isName(name) && Versions.isExact(version) ? redacted.standIn(name, version) : null;
    }

    private static void respond(OutputStream output, String status, byte @Nullable [] body) throws IOException {
        byte[] content = body == null ? "{}".getBytes(StandardCharsets.US_ASCII) : body;
        String head = "HTTP/1.1 " + status + "\r\nContent-Type: application/json\r\nCache-Control: no-store\r\n"
                + "Content-Length: " + content.length + "\r\n\r\n";
        output.write(head.getBytes(StandardCharsets.US_ASCII));
        output.write(content);
        output.flush();
    }
}
