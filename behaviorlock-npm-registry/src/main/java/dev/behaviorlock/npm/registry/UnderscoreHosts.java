package dev.behaviorlock.npm.registry;

import dev.behaviorlock.npm.config.Addresses;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Requests to a host such as a container's {@code npm_proxy}. Of the JDK's two clients, only the older takes that name. */
final class UnderscoreHosts {
    private static final Integer DNS_NAME = 2;

    private UnderscoreHosts() {}

    /** Returns a request that is not yet sent, and that follows no redirect. */
    static HttpURLConnection request(
            URI address,
            Map<String, String> headers,
            Proxy proxy,
            @Nullable String proxyLogin,
            SSLContext tls,
            Duration timeout)
            throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(proxy);
        connection.setInstanceFollowRedirects(false);
        connection.setUseCaches(false);
        connection.setConnectTimeout((int) HttpConnections.CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        headers.forEach(connection::setRequestProperty);
        // Without one of its own, the connection would ask that of the program around us.
        connection.setAuthenticator(new Authenticator() {
            private boolean asked;

            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                if (proxyLogin == null || getRequestorType() != RequestorType.PROXY || asked) {
                    return null;
                }
                asked = true;
                String[] login = proxyLogin.split(":", 2);
                return new PasswordAuthentication(login[0], (login.length > 1 ? login[1] : "").toCharArray());
            }
        });
        if (connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls.getSocketFactory());
            secure.setHostnameVerifier((host, session) -> names(session, Addresses.host(address)));
        }
        return connection;
    }

    /** The JDK checks the certificate's chain, but matches no name that has an underscore. */
    private static boolean names(SSLSession session, String host) {
        String parent = host.substring(host.indexOf('.') + 1);
        try {
            Collection<List<?>> names =
                    ((X509Certificate) session.getPeerCertificates()[0]).getSubjectAlternativeNames();
            return names != null
                    && names.stream()
                            .filter(name -> name.get(0).equals(DNS_NAME))
                            .map(name -> name.get(1).toString())
                            .anyMatch(name -> name.equalsIgnoreCase(host)
                                    || (parent.contains(".") && name.equalsIgnoreCase("*." + parent)));
        } catch (SSLPeerUnverifiedException | CertificateException e) {
            return false;
        }
    }

    /** Returns the body of an answer, whose closing never waits. */
    static InputStream body(HttpURLConnection connection) throws IOException {
        InputStream body =
                connection.getResponseCode() == 200 ? connection.getInputStream() : InputStream.nullInputStream();
        return new FilterInputStream(body) {
            @Override
            public void close() {
                abandon(connection);
            }
        };
    }

    /** Disconnecting waits for a read that is under way, so another thread does it. */
    static void abandon(HttpURLConnection connection) {
        Thread thread = new Thread(connection::disconnect, "behaviorlock-http");
        thread.setDaemon(true);
        thread.start();
    }
}
