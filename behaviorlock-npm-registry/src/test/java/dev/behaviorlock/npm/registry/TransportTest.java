package dev.behaviorlock.npm.registry;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** TLS, proxies and time-outs, against servers of the test's own on loopback. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class TransportTest {
    private static final String PASSWORD = "throwaway";
    private static final FixturePackage FIXTURE = FixturePackage.named("a", "1.0.0");

    @TempDir
    static Path temp;

    private static TestRegistry secure;
    private static Path authority;

    @BeforeAll
    static void start() throws Exception {
        Path file = temp.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1,dns:*.mirror.invalid",
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertEquals(0, keytool.waitFor());
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        secure = TestRegistry.startSecure(context, "decoy").publish(FIXTURE);
        authority = Files.writeString(
                temp.resolve("ca.pem"),
                "# A comment\n-----BEGIN CERTIFICATE-----\n"
                        + Base64.getEncoder()
                                .encodeToString(keys.getCertificate("mykey").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
    }

    @AfterAll
    static void stop() {
        secure.close();
    }

    @Test
    void trustsTheConfiguredAuthority() throws IOException {
        String inline = "ca[]=\"" + Files.readString(authority).replace("\n", "\\n") + "\"";
        assertEquals(FIXTURE.integrity(), fetch(secure.config(temp, "cafile=" + authority)));
        assertEquals(FIXTURE.integrity(), fetch(secure.config(temp, inline)));
        secure.config(temp);
        assertEquals(
                FIXTURE.integrity(),
                fetch(NpmConfig.load(Map.of("NODE_EXTRA_CA_CERTS", authority.toString()), temp, null)));
    }

    @Test
    void sendsNothingToAServerThatItCannotAuthenticate() {
        int before = secure.requests().size();
        assertRefused(() -> fetch(secure.config(temp, "strict-ssl=false")), "not trusted", "cafile");
        String otherName = secure.npmrc().replace("127.0.0.1", "localhost");
        assertRefused(() -> fetch(secure.config(temp, "cafile=" + authority, otherName)), "not trusted");
        assertRefused(() -> fetch(secure.config(temp, "ca=nonsense")), "no PEM certificate");
        assertEquals(before, secure.requests().size());
    }

    @Test
    void refusesARedirectToPlainHttp() {
        try (TestRegistry plain = TestRegistry.start()) {
            secure.script(".tgz", 1, exchange -> {
                exchange.getResponseHeaders().add("Location", plain.url());
                exchange.sendResponseHeaders(307, -1);
            });
            assertRefused(() -> fetch(secure.config(temp, "cafile=" + authority)), "less secure");
            assertEquals(List.of(), plain.requests());
        }
    }

    @Test
    void tunnelsThroughAProxyThatSeesOnlyItsOwnLogin() throws Exception {
        try (ServerSocket proxy = listen()) {
            FutureTask<List<String>> seen = tunnel(proxy);
            NpmConfig config = secure.config(
                    temp,
                    "cafile=" + authority,
                    "noproxy=",
                    "https-proxy=http://user:p%40ss@127.0.0.1:" + proxy.getLocalPort());
            assertEquals(FIXTURE.integrity(), fetch(config));
            assertEquals(
                    "CONNECT " + URI.create(secure.url()).getAuthority() + " HTTP/1.1",
                    seen.get().get(0));
            assertTrue(seen.get().contains("Proxy-Authorization: " + NpmConfig.basic("user:p@ss")));
            assertFalse(seen.get().toString().contains("decoy"));
        }
    }

    @Test
    void forwardsPlainHttpAndReadsABodyThatEndsWithTheConnection() throws Exception {
        try (ServerSocket proxy = listen()) {
            FutureTask<List<String>> seen = inBackground(() -> {
                try (Socket client = proxy.accept()) {
                    List<String> head = head(client);
                    client.getOutputStream()
                            .write("HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.0 200 OK\r\n\r\n".getBytes(ISO_8859_1));
                    client.getOutputStream().write(FIXTURE.tarball());
                    return head;
                }
            });
            assertEquals(
                    FIXTURE.integrity(),
                    fetch(secure.config(temp, "registry=http://r.invalid", "proxy=127.0.0.1:" + proxy.getLocalPort())));
            assertEquals(
                    "GET http://r.invalid/a/-/a-1.0.0.tgz HTTP/1.1", seen.get().get(0));
        }
    }

    @Test
    void givesUpOnASilentServer() throws IOException {
        try (ServerSocket silent = listen()) {
            NpmConfig config =
                    secure.config(temp, "registry=http://127.0.0.1:" + silent.getLocalPort(), "fetch-timeout=100");
            assertRefused(() -> fetch(config), "3 attempts", "timed out");
        }
    }

    /** The deadline may pass before the body begins, on a busy machine. Then it is tried again with a longer one. */
    @Test
    void givesUpOnABodyThatStalls() throws Exception {
        AtomicBoolean reading = new AtomicBoolean();
        for (long timeout = 200; !reading.get(); timeout *= 2) {
            try (ServerSocket server = listen();
                    RegistryClient client =
                            new RegistryClient(secure.config(temp, "fetch-timeout=" + timeout, "fetch-retries=0"))) {
                FutureTask<Integer> end = stall(server);
                assertRefused(
                        () -> client.get("a", address(server), false, "a", body -> {
                            reading.set(true);
                            return body.readAllBytes();
                        }),
                        "1 attempt",
                        "timed out");
                if (reading.get()) {
                    assertEquals(-1, end.get());
                }
            }
        }
    }

    @Test
    void anInterruptEndsADownload() throws Exception {
        try (ServerSocket server = listen();
                RegistryClient client = new RegistryClient(secure.config(temp, "fetch-retries=0"))) {
            FutureTask<Integer> end = stall(server);
            assertThrows(
                    CancelledException.class,
                    () -> client.get("a", address(server), false, "a", body -> {
                        Thread.currentThread().interrupt();
                        return body.readAllBytes();
                    }));
            assertTrue(Thread.interrupted());
            assertEquals(-1, end.get());
        }
    }

    @Test
    void reusesAConnectionAndReplacesOneThatTheServerClosed() throws Exception {
        try (ServerSocket server = listen();
                RegistryClient client = new RegistryClient(secure.config(temp, "fetch-retries=0"))) {
            var unused = inBackground(() -> {
                for (List<String> bodies : List.of(List.of("a", "b"), List.of("c"))) {
                    try (Socket accepted = server.accept()) {
                        for (String body : bodies) {
                            head(accepted);
                            accepted.getOutputStream()
                                    .write(("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n" + body)
                                            .getBytes(ISO_8859_1));
                        }
                    }
                }
                return 0;
            });
            for (int expected : new int[] {'a', 'b', 'c'}) {
                assertEquals(expected, client.<Integer>get("a", address(server), false, "a", body -> body.read()));
            }
        }
    }

    @Test
    void namesAProxyThatWantsALogin() throws Exception {
        try (ServerSocket proxy = listen()) {
            var unused = inBackground(() -> {
                try (Socket client = proxy.accept()) {
                    head(client);
                    client.getOutputStream().write("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1));
                    return 0;
                }
            });
            NpmConfig config = secure.config(temp, "noproxy=", "https-proxy=127.0.0.1:" + proxy.getLocalPort());
            assertRefused(() -> fetch(config), "the proxy wants a login");
        }
    }

    @Test
    void closingEndsADownloadAndLeavesNoThread() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (ServerSocket server = listen()) {
            CountDownLatch reading = new CountDownLatch(1);
            FutureTask<Integer> end = stall(server);
            NpmConfig config = secure.config(temp, "registry=http://127.0.0.1:" + server.getLocalPort());
            RegistryClient client = new RegistryClient(config);
            FutureTask<String> download = inBackground(() -> assertRefused(
                    () -> client.get("a", config.registry("a"), false, "a", body -> {
                        reading.countDown();
                        return body.readAllBytes();
                    }),
                    "close()"));
            reading.await();
            Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
            started.removeAll(before);
            started.removeIf(thread -> !thread.getName().matches("behaviorlock-http.*"));
            client.close();
            download.get();
            assertEquals(-1, end.get());
            assertFalse(started.isEmpty());
            for (Thread thread : started) {
                thread.join();
                assertFalse(thread.isAlive(), thread.getName());
            }
        }
    }

    /** The proxy spares the test a name server. */
    @Test
    void reachesAHostWithAnUnderscoreAndChecksItsName() throws Exception {
        for (String host : List.of("my_npm.mirror.invalid", "my_npm.other.invalid")) {
            try (ServerSocket proxy = listen()) {
                FutureTask<List<String>> seen = tunnel(proxy);
                NpmConfig config = secure.config(
                        temp,
                        "cafile=" + authority,
                        "registry=https://" + host + ":8443/",
                        "//" + host + ":8443/:_authToken=decoy",
                        "fetch-retries=0",
                        "proxy=127.0.0.1:" + proxy.getLocalPort());
                int before = secure.requests().size();
                if (host.contains("mirror")) {
                    assertEquals(FIXTURE.integrity(), fetch(config));
                } else {
                    assertRefused(() -> fetch(config), "not trusted");
                    assertEquals(before, secure.requests().size());
                }
                assertEquals("CONNECT " + host + ":8443 HTTP/1.1", seen.get().get(0));
            }
        }
    }

    /** Joins one client to the secure registry, and returns what it asked the proxy. */
    private static FutureTask<List<String>> tunnel(ServerSocket proxy) {
        return inBackground(() -> {
            try (Socket client = proxy.accept();
                    Socket server = new Socket(
                            InetAddress.getLoopbackAddress(),
                            URI.create(secure.url()).getPort())) {
                List<String> head = head(client);
                client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
                var unused = inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
                try {
                    client.getInputStream().transferTo(server.getOutputStream());
                } catch (IOException e) {
                    // The client may reset the connection when it is done.
                }
                return head;
            }
        });
    }

    /** Sends the start of a body, and returns what it then reads. */
    private static FutureTask<Integer> stall(ServerSocket server) {
        return inBackground(() -> {
            try (Socket client = server.accept()) {
                head(client);
                client.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\na".getBytes(ISO_8859_1));
                return client.getInputStream().read();
            } catch (SocketException reset) {
                // A client that closes with bytes unread resets the connection.
                return -1;
            }
        });
    }

    /** The client waits for an answer, so nothing follows the head that a buffer could take. */
    private static List<String> head(Socket client) throws IOException {
        return new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }

    private static String fetch(NpmConfig config) {
        try (RegistryClient client = new RegistryClient(config)) {
            URI address = config.registry("a").resolve(TestRegistry.tarballPath(FIXTURE));
            return FixturePackage.integrity(client.get("a", address, false, "a", body -> body.readAllBytes()));
        }
    }

    private static URI address(ServerSocket server) {
        return URI.create("http://127.0.0.1:" + server.getLocalPort() + "/");
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    }

    private static <T> FutureTask<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }
}
