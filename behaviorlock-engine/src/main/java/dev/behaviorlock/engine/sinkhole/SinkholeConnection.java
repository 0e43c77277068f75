package dev.behaviorlock.engine.sinkhole;

import dev.behaviorlock.api.isolation.Gateway;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;
import javax.net.ssl.SSLSocket;

/** Serves one connection: answers HTTP and HTTPS with an inert body, and listens to anything else. */
final class SinkholeConnection {
    private static final int TLS_HANDSHAKE = 0x16;
    // An empty object parses as JSON and as JavaScript, and does nothing as either.
    private static final String BODY = "{}\n";
    private static final String HEAD = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: "
            + BODY.length() + "\r\nConnection: close\r\n\r\n";

    private final Gateway.Connection connection;
    private final TlsResponder tls;
    private RequestReader reader = new RequestReader(InputStream.nullInputStream());
    private boolean secure;
    private boolean whole;

    SinkholeConnection(Gateway.Connection connection, ThrowawayAuthority authority) {
        this.connection = connection;
        this.tls = new TlsResponder(authority, connection.destination().host());
    }

    /** Serves until the peer is done, a bound is passed, or the connection is closed from outside. */
    void serve() {
        try {
            PushbackInputStream in = new PushbackInputStream(connection.input());
            int first = in.read();
            if (first < 0) {
                whole = true;
                return;
            }
            in.unread(first);
            secure = first == TLS_HANDSHAKE;
            if (secure) {
                SSLSocket socket = tls.accept(in, connection.output());
                converse(socket.getInputStream(), socket.getOutputStream());
            } else {
                converse(in, connection.output());
            }
        } catch (IOException e) {
            // A cut, slow or oversized request is an observation like any other: it is logged as partial.
        }
    }

    private void converse(InputStream in, OutputStream out) throws IOException {
        reader = new RequestReader(in);
        reader.read(out);
        whole = true;
        if (!reader.method().isEmpty()) {
            out.write((reader.method().equals("HEAD") ? HEAD : HEAD + BODY).getBytes(StandardCharsets.US_ASCII));
            out.flush();
            reader.drain();
        }
    }

    /** Scans what was received, and logs it. The bytes go when this object does. */
    void report(DecoyMatcher matcher, GatewayLog log) {
        byte[] content = reader.content();
        byte[] serverName = tls.serverName().getBytes(StandardCharsets.ISO_8859_1);
        Set<String> decoys = new TreeSet<>(matcher.find(content, content.length));
        decoys.addAll(matcher.find(serverName, serverName.length));
        boolean http = !reader.method().isEmpty();
        String protocol = secure ? (http ? "https" : "tls") : (http ? "http" : "tcp");
        GatewayLog.Request request = new GatewayLog.Request(
                protocol,
                connection.address(),
                connection.destination(),
                reader.method(),
                decoys,
                content.length,
                whole && content.length < RequestReader.MAX_BYTES);
        log.request(request);
        log.mentions(request, Identifiers.in(content));
    }
}
