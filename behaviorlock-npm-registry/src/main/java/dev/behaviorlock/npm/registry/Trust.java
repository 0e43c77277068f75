package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The certificate authorities of npm's configuration. */
final class Trust {
    private static final String BEGIN = "-----BEGIN CERTIFICATE-----";
    private static final String END = "-----END CERTIFICATE-----";

    private Trust() {}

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
