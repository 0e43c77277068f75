package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A server of the test's own on the host, which answers {@code pong} and counts its callers. */
final class HostListener implements Closeable {
    private final ServerSocketChannel server;
    private final AtomicInteger callers = new AtomicInteger();
    private final BackgroundTask<Boolean> serving;

    private HostListener(ServerSocketChannel server, SocketAddress address) throws IOException {
        this.server = server.bind(address);
        this.serving = new BackgroundTask<>(this::serve);
    }

    static HostListener onLoopback() throws IOException {
        return new HostListener(ServerSocketChannel.open(), new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    static HostListener at(Path socket) throws IOException {
        HostListener listener = new HostListener(
                ServerSocketChannel.open(StandardProtocolFamily.UNIX), UnixDomainSocketAddress.of(socket));
        HostView.open(socket);
        return listener;
    }

    private boolean serve() throws IOException {
        while (true) {
            try (SocketChannel caller = server.accept()) {
                callers.incrementAndGet();
                caller.read(ByteBuffer.allocate(64));
                caller.write(UTF_8.encode("pong"));
            }
        }
    }

    String port() throws IOException {
        return String.valueOf(((InetSocketAddress) server.getLocalAddress()).getPort());
    }

    int callers() {
        return callers.get();
    }

    @Override
    public void close() throws IOException {
        server.close();
        serving.close();
    }
}
