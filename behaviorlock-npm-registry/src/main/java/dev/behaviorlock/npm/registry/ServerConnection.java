package dev.behaviorlock.npm.registry;

import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.Closer;

/** A connection to one server, direct or through a proxy. It connects with its first request. */
final class ServerConnection {
    private static final int CONNECT_MILLIS = 15_000;
    private static final int LAST_BYTES_MILLIS = 100;
    private static final Http1Config BOUNDS = Http1Config.custom()
            .setMaxLineLength(32 * 1024)
            .setMaxHeaderCount(200)
            .setBufferSize(32 * 1024)
            .build();

    private final Optional<URI> proxy;
    private final SSLContext tls;
    // Unlike a plain socket, that of a channel stops waiting when its thread is interrupted.
    private final Socket socket = SocketChannel.open().socket();
    private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(BOUNDS);

    ServerConnection(Optional<URI> proxy, SSLContext tls) throws IOException {
        this.proxy = proxy;
        this.tls = tls;
    }

    HttpConnections.Response get(URI address, Map<String, String> headers) throws IOException {
        boolean forwarded = proxy.isPresent() && !Addresses.isSecure(address);
        String target = (forwarded ? Addresses.origin(address) : "")
                + (address.getRawPath().isEmpty() ? "/" : address.getRawPath())
                + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery());
        ClassicHttpRequest request = request("GET", target, Addresses.authority(address), forwarded);
        headers.forEach(request::addHeader);
        try {
            if (!http.isOpen()) {
                connect(address);
            }
            ClassicHttpResponse head = new HttpRequestExecutor().execute(request, http, HttpCoreContext.create());
            HttpEntity body = head.getEntity();
            // Closing the body itself would download the rest of it.
            return new HttpConnections.Response(
                    head,
                    body == null ? InputStream.nullInputStream() : CloseShieldInputStream.wrap(body.getContent()));
        } catch (HttpException e) {
            throw new IOException("the answer is not HTTP", e);
        }
    }

    private void connect(URI address) throws IOException, HttpException {
        URI peer = proxy.orElse(address);
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(Addresses.host(peer), Addresses.port(peer)), CONNECT_MILLIS);
        if (!Addresses.isSecure(address)) {
            http.bind(socket);
            return;
        }
        if (proxy.isPresent()) {
            String server = Addresses.host(address) + ":" + Addresses.port(address);
            DefaultBHttpClientConnection tunnel = new DefaultBHttpClientConnection(BOUNDS);
            tunnel.bind(socket);
            int status = new HttpRequestExecutor()
                    .execute(request("CONNECT", server, server, true), tunnel, HttpCoreContext.create())
                    .getCode();
            if (status == 407) {
                throw RegistryException.proxyLogin();
            } else if (status != 200) {
                throw new IOException("the proxy answered " + status);
            }
        }
        http.bind(ServerCertificates.secure(socket, address, tls));
    }

    private ClassicHttpRequest request(String method, String target, String host, boolean toProxy) {
        ClassicHttpRequest request = new BasicClassicHttpRequest(method, null, null, target);
        request.addHeader("Host", host);
        request.addHeader("User-Agent", "behaviorlock");
        if (toProxy) {
            proxy.map(Addresses::login)
                    .ifPresent(login -> request.addHeader("Proxy-Authorization", NpmConfig.basic(login)));
        }
        return request;
    }

    /** Returns whether the answer has ended so that another request may follow. */
    boolean finish(ClassicHttpResponse answer) {
        try {
            socket.setSoTimeout(LAST_BYTES_MILLIS);
            boolean ended = answer.getEntity() == null
                    || answer.getEntity().getContent().read() < 0;
            socket.setSoTimeout(0);
            return ended && DefaultConnectionReuseStrategy.INSTANCE.keepAlive(null, answer, HttpCoreContext.create());
        } catch (IOException e) {
            return false;
        }
    }

    /** Any thread may call this, and it ends a read that waits. */
    void close() {
        Closer.closeQuietly(socket);
    }
}
