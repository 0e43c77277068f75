package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Authenticates servers, by the certificate authorities of npm's configuration. */
final class ServerCertificates {
    private static final String BEGIN = "-----BEGIN CERTIFICATE-----";
    private static final String END = "-----END CERTIFICATE-----";

    private static final Integer DNS_NAME = 2;

    static SSLContext context(NpmConfig config) {
        String only = config.authorities();
        String pem = only.isBlank() ? config.extraAuthorities() : only;
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            List<Certificate> anchors = parse(pem);
            if (anchors.isEmpty() && only.isBlank()) {
                context.init(null, null, null);
                return context;
            }
            if (anchors.isEmpty()) {
                throw new GeneralSecurityException("there is no PEM certificate");
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            if (only.isBlank()) {
                factory.init((KeyStore) null);
                for (TrustManager manager : factory.getTrustManagers()) {
                    anchors.addAll(List.of(((X509TrustManager) manager).getAcceptedIssuers()));
                }
            }
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (int i = 0; i < anchors.size(); i++) {
                store.setCertificateEntry(Integer.toString(i), anchors.get(i));
            }
            factory.init(store);
            context.init(null, factory.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new BehaviorLockException(
                    "cannot use the certificate authorities in "
                            + (only.isBlank() ? "NODE_EXTRA_CA_CERTS" : "npm's cafile or ca setting") + " ("
                            + e.getMessage() + "); correct them",
                    e);
        }
    }

    /** Starts TLS on a socket, and fails unless the server's certificate is trusted for the address's host. */
    static SSLSocket secure(Socket plain, URI address, SSLContext tls) throws IOException {
        String host = Addresses.host(address).replaceAll("[\\[\\]]", "");
        SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, host, Addresses.port(address), true);
        // The JDK checks the chain of any certificate, but matches no name that has an underscore.
        boolean underscore = host.contains("_");
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(underscore ? null : "HTTPS");
        if (host.matches("[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?")) {
            // By itself the JDK tells the server only a name that has a dot.
            parameters.setServerNames(List.of(new SNIHostName(host)));
        }
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        if (underscore) {
            try {
                requireName((X509Certificate) socket.getSession().getPeerCertificates()[0], host);
            } catch (CertificateException e) {
                throw new SSLException(e);
            }
        }
        return socket;
    }

    private static void requireName(X509Certificate certificate, String host) throws CertificateException {
        String parent = host.substring(host.indexOf('.') + 1);
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        if (names == null
                || names.stream()
                        .filter(name -> name.get(0).equals(DNS_NAME))
                        .map(name -> name.get(1).toString())
                        .noneMatch(name -> name.equalsIgnoreCase(host)
                                || (parent.contains(".") && name.equalsIgnoreCase("*." + parent)))) {
            throw new CertificateException("the certificate does not name " + host);
        }
    }

    /** Bundles often have comments between their certificates. */
    private static List<Certificate> parse(String pem) throws GeneralSecurityException {
        List<Certificate> certificates = new ArrayList<>();
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        for (int start = pem.indexOf(BEGIN); start >= 0; start = pem.indexOf(BEGIN, start + 1)) {
            int end = pem.indexOf(END, start);
            String one = pem.substring(start, end < 0 ? pem.length() : end + END.length());
            certificates.add(
                    factory.generateCertificate(new ByteArrayInputStream(one.getBytes(StandardCharsets.UTF_8))));
        }
        return certificates;
    }
}
