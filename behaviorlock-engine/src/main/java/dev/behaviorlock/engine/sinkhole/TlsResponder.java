package dev.behaviorlock.engine.sinkhole;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509KeyManager;
import org.jspecify.annotations.Nullable;

/** The server's side of one TLS connection, with a certificate for whatever name the client asks for. */
final class TlsResponder implements X509KeyManager {
    private final ThrowawayAuthority authority;
    private final String host;
    private volatile String serverName = "";

    TlsResponder(ThrowawayAuthority authority, String host) {
        this.authority = authority;
        this.host = host;
    }

    /** Returns the name in the client's greeting, or nothing. */
    String serverName() {
        return serverName;
    }

    SSLSocket accept(InputStream in, OutputStream out) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[] {this}, new TrustManager[0], null);
            SSLSocket socket =
                    (SSLSocket) context.getSocketFactory().createSocket(new StreamSocket(in, out), null, false);
            socket.startHandshake();
            return socket;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(e);
        }
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal @Nullable [] issuers, Socket socket) {
        if (((SSLSocket) socket).getHandshakeSession() instanceof ExtendedSSLSession session) {
            for (SNIServerName name : session.getRequestedServerNames()) {
                serverName = new String(name.getEncoded(), StandardCharsets.ISO_8859_1);
            }
        }
        return keyType.equals("EC") ? host : null;
    }

    @Override
    public X509Certificate @Nullable [] getCertificateChain(String alias) {
        try {
            return new X509Certificate[] {
                authority.issue(serverName.isEmpty() ? List.of(host) : List.of(host, serverName))
            };
        } catch (GeneralSecurityException | IOException e) {
            // Without a chain the handshake fails, and the connection is logged as one that was not read.
            return null;
        }
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return authority.serverKey();
    }

    @Override
    public String[] getServerAliases(String keyType, Principal @Nullable [] issuers) {
        return new String[] {host};
    }

    @Override
    public String[] getClientAliases(String keyType, Principal @Nullable [] issuers) {
        return new String[0];
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal @Nullable [] issuers, Socket socket) {
        return null;
    }

    /** Lets the JDK layer TLS over the gateway's streams. It has no descriptor. */
    private static final class StreamSocket extends Socket {
        private final InputStream in;
        private final OutputStream out;

        StreamSocket(InputStream in, OutputStream out) {
            this.in = in;
            this.out = out;
        }

        @Override
        public InputStream getInputStream() {
            return in;
        }

        @Override
        public OutputStream getOutputStream() {
            return out;
        }

        @Override
        public boolean isConnected() {
            return true;
        }

        @Override
        public int getPort() {
            return 0;
        }

        @Override
        public InetAddress getInetAddress() {
            return InetAddress.getLoopbackAddress();
        }

        @Override
        public int getSoLinger() {
            return -1;
        }

        @Override
        public synchronized int getSoTimeout() {
            return 0;
        }

        @Override
        public void shutdownInput() {}

        @Override
        public void shutdownOutput() {}
    }
}
