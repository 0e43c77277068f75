package dev.behaviorlock.npm.registry;

import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Single HTTP/1.1 GET requests over reused connections. The JDK's clients do not serve here: one is slow to start, the
 * other obeys the process's global cookies and authenticator, and neither can log in to a proxy's tunnel without a
 * system property.
 */
final class HttpConnections implements AutoCloseable {
    private static final int CONNECT_MILLIS = 15_000;
    private static final int SILENCE_MILLIS = 120_000;
    private static final int MAX_IDLE = 32;
    private static final int BUFFER = 32 * 1024;

    private record Link(String origin, Socket transport, Socket socket, InputStream input) {}

    private final NpmConfig config;
    private final List<Link> idle = new ArrayList<>();
    private final Set<Socket> open = new HashSet<>();
    private final Object trustLock = new Object();
    private @Nullable SSLSocketFactory tls;
    private boolean closed;

    HttpConnections(NpmConfig config) {
        this.config = config;
    }

    Response get(URI address, Map<String, String> headers) throws IOException {
        URI proxy = config.proxy(address).orElse(null);
        boolean forwarded = proxy != null && !Addresses.isSecure(address);
        StringBuilder request = new StringBuilder("GET ")
                .append(forwarded ? Addresses.origin(address) : "")
                .append(address.getRawPath().isEmpty() ? "/" : address.getRawPath())
                .append(address.getRawQuery() == null ? "" : "?" + address.getRawQuery())
                .append(" HTTP/1.1\r\nHost: ")
                .append(Addresses.authority(address))
                .append("\r\nUser-Agent: behaviorlock\r\n")
                .append(forwarded ? proxyLogin(proxy) : "");
        for (Map.Entry<String, String> header : headers.entrySet()) {
            request.append(header.getKey())
                    .append(": ")
                    .append(header.getValue())
                    .append("\r\n");
        }
        request.append("\r\n");
        for (Link link = reuse(address); link != null; link = reuse(address)) {
            try {
                return exchange(link, request.toString());
            } catch (SocketTimeoutException e) {
                throw e;
            } catch (IOException e) {
                // A server may close an idle connection at any time.
            }
        }
        return exchange(connect(address, proxy), request.toString());
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.clear();
        for (Socket socket : List.copyOf(open)) {
            drop(socket);
        }
    }

    private Response exchange(Link link, String request) throws IOException {
        try {
            long deadline = System.nanoTime() + config.timeout().toNanos();
            link.socket().getOutputStream().write(request.getBytes(StandardCharsets.ISO_8859_1));
            HttpHead head = HttpHead.read(link.input());
            while (head.status() < 200 && System.nanoTime() - deadline < 0) {
                head = HttpHead.read(link.input());
            }
            return new Response(link, head, head.status(), new HttpBody(link.input(), head, deadline));
        } catch (IOException e) {
            drop(link.transport());
            throw e;
        }
    }

    private Link connect(URI address, @Nullable URI proxy) throws IOException {
        SSLSocketFactory factory =
                Addresses.isSecure(address) || (proxy != null && Addresses.isSecure(proxy)) ? tls() : null;
        URI first = proxy == null ? address : proxy;
        Socket transport = dial(first);
        try {
            Socket socket =
                    factory != null && Addresses.isSecure(first) ? secure(factory, transport, first) : transport;
            if (proxy != null && factory != null && Addresses.isSecure(address)) {
                String target = address.getHost() + ":" + Addresses.port(address);
                String tunnel =
                        "CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\n" + proxyLogin(proxy) + "\r\n";
                socket.getOutputStream().write(tunnel.getBytes(StandardCharsets.ISO_8859_1));
                int status = HttpHead.read(socket.getInputStream()).status();
                if (status != 200) {
                    throw new IOException("the proxy answered " + status);
                }
                socket = secure(factory, socket, address);
            }
            return new Link(
                    Addresses.origin(address),
                    transport,
                    socket,
                    new BufferedInputStream(socket.getInputStream(), BUFFER));
        } catch (IOException e) {
            drop(transport);
            throw e;
        }
    }

    private Socket dial(URI address) throws IOException {
        int timeout = (int) Math.min(SILENCE_MILLIS, config.timeout().toMillis());
        IOException failure = new IOException("the host has no address");
        for (InetAddress candidate : InetAddress.getAllByName(address.getHost())) {
            Socket socket = newSocket();
            try {
                socket.connect(
                        new InetSocketAddress(candidate, Addresses.port(address)), Math.min(CONNECT_MILLIS, timeout));
                socket.setSoTimeout(timeout);
                socket.setTcpNoDelay(true);
                return socket;
            } catch (IOException e) {
                drop(socket);
                failure = e;
                if (e instanceof SocketTimeoutException) {
                    // A firewall that drops one address of a host drops its dozen others too.
                    break;
                }
            }
        }
        throw failure;
    }

    private static Socket secure(SSLSocketFactory factory, Socket plain, URI address) throws IOException {
        SSLSocket socket = (SSLSocket) factory.createSocket(plain, address.getHost(), Addresses.port(address), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    private static String proxyLogin(@Nullable URI proxy) {
        String login = proxy == null ? null : proxy.getUserInfo();
        return login == null ? "" : "Proxy-Authorization: " + NpmConfig.basic(login) + "\r\n";
    }

    private SSLSocketFactory tls() {
        synchronized (trustLock) {
            if (tls == null) {
                tls = Trust.socketFactory(config);
            }
            return tls;
        }
    }

    private synchronized Socket newSocket() throws IOException {
        if (closed) {
            throw new IOException("the client was closed");
        }
        Socket socket = new Socket(Proxy.NO_PROXY);
        open.add(socket);
        return socket;
    }

    private synchronized @Nullable Link reuse(URI address) {
        String origin = Addresses.origin(address);
        for (int i = idle.size() - 1; i >= 0; i--) {
            if (idle.get(i).origin().equals(origin)) {
                return idle.remove(i);
            }
        }
        return null;
    }

    private synchronized void keep(Link link) {
        if (idle.size() == MAX_IDLE) {
            drop(idle.remove(0).transport());
        }
        idle.add(link);
    }

    private synchronized void drop(Socket socket) {
        open.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no further use either way.
        }
    }

    /** An answer whose connection is given back when it is closed. */
    final class Response implements Closeable {
        private final Link link;
        final HttpHead head;
        final int status;
        final HttpBody body;

        private Response(Link link, HttpHead head, int status, HttpBody body) {
            this.link = link;
            this.head = head;
            this.status = status;
            this.body = body;
        }

        @Override
        public void close() {
            if (body.isComplete()
                    && head.firstLine().startsWith("HTTP/1.1")
                    && !head.header("connection").equalsIgnoreCase("close")) {
                keep(link);
            } else {
                drop(link.transport());
            }
        }
    }
}
