package example.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged service, beside Spring Boot's own old Jackson, with a registry on loopback and the real sandbox. */
@Timeout(180)
class ReviewServiceTest {
    private static final String JAR = "target/spring-service.jar";
    private static final String EMPTY = "{\"lockfileVersion\": 3, \"packages\": {\"\": {}}}";
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    @TempDir
    static Path home;

    private static HttpServer registry;
    private static Process service;
    private static URI address;

    @BeforeAll
    @Timeout(180)
    static void start() throws Exception {
        registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registry.start();
        Files.writeString(
                home.resolve(".npmrc"),
                "registry=http://127.0.0.1:" + registry.getAddress().getPort() + "/\n");
        Path log = home.resolve("service.log");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        JAR,
                        "--server.port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("HOME", home.toString());
        service = builder.start();
        Matcher port = Pattern.compile("Tomcat started on port (\\d+) ").matcher("");
        while (!port.reset(Files.readString(log)).find()) {
            assertTrue(service.isAlive(), Files.readString(log));
            Thread.sleep(100);
        }
        address = URI.create("http://127.0.0.1:" + port.group(1) + "/reviews");
    }

    @AfterAll
    static void stop() throws InterruptedException {
        registry.stop(0);
        service.destroy();
        service.waitFor();
    }

    /** Publishes a package with an install script, and returns a lockfile that holds it. */
    private static String lockfile(String name, String script) throws Exception {
        Path directory = Files.createDirectories(home.resolve(name).resolve("package"));
        Files.writeString(
                directory.resolve("package.json"),
                "{\"name\": \"%s\", \"version\": \"1.0.0\", \"scripts\": {\"install\": \"%s\"}}"
                        .formatted(name, script));
        byte[] tarball = new ProcessBuilder(
                        "tar", "-cz", "-C", directory.getParent().toString(), "package")
                .start()
                .getInputStream()
                .readAllBytes();
        registry.createContext("/" + name + "/-/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, tarball.length);
                exchange.getResponseBody().write(tarball);
            }
        });
        String digest = Base64.getEncoder()
                .encodeToString(MessageDigest.getInstance("SHA-512").digest(tarball));
        return """
        {"lockfileVersion": 3, "packages": {
          "": {"dependencies": {"%1$s": "1.0.0"}},
          "node_modules/%1$s": {"version": "1.0.0", "integrity": "sha512-%2$s", "hasInstallScript": true}}}
        """.formatted(name, digest);
    }

    private static URI upload(String base, String head) throws Exception {
        return upload(base, head, "");
    }

    private static URI upload(String base, String head, String query) throws Exception {
        String part = "--edge\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"lock\"\r\n\r\n%s\r\n";
        String body = part.formatted("base", base) + part.formatted("head", head) + "--edge--\r\n";
        HttpResponse<String> answer = CLIENT.send(
                HttpRequest.newBuilder(URI.create(address + query))
                        .header("Content-Type", "multipart/form-data; boundary=edge")
                        .POST(HttpRequest.BodyPublishers.ofString(body, UTF_8))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertEquals(202, answer.statusCode(), answer.body());
        return address.resolve(answer.headers().firstValue("Location").orElseThrow());
    }

    private static JsonNode send(String method, URI target) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(target)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return new ObjectMapper()
                .readTree(CLIENT.send(request, HttpResponse.BodyHandlers.ofString())
                        .body());
    }

    private static JsonNode awaitEnd(URI review) throws Exception {
        while (send("GET", review).get("state").asText().equals("running")) {
            Thread.sleep(100);
        }
        return send("GET", review);
    }

    private static List<String> fields(JsonNode status, String... names) {
        return List.of(names).stream().map(name -> status.path(name).asText()).toList();
    }

    private static List<ProcessHandle> sleepers() {
        return service.descendants()
                .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 170"))
                .toList();
    }

    @Test
    void runsBesideAJacksonThatIsTooOldForThePlainModules() throws IOException {
        try (JarFile jar = new JarFile(JAR)) {
            assertNotNull(jar.getEntry("BOOT-INF/lib/jackson-core-2.15.4.jar"));
        }
    }

    @Test
    void reviewsTwoUploadsAndTellsItsProgress() throws Exception {
        URI review = upload(EMPTY, lockfile("reader", "read line < ~/.npmrc"));

        JsonNode status = awaitEnd(review);
        assertEquals(
                List.of("complete", "needs-review", "hold", "critical", "reader", "1", "1"),
                fields(status, "state", "verdict", "decision", "level", "observing", "done", "total"),
                status::toString);
        assertTrue(send("GET", URI.create(review + "/report"))
                .findValuesAsText("ruleId")
                .contains("BL100"));
    }

    @Test
    void decidesByTheVerdictWithinItsBudget() throws Exception {
        URI endless = upload(EMPTY, lockfile("endless", "sleep 3000"), "?budget=2");

        assertEquals(List.of("incomplete", "retry"), fields(awaitEnd(endless), "verdict", "decision"));
        assertEquals(
                "out-of-time",
                send("GET", URI.create(endless + "/report"))
                        .at("/summary/failureReason")
                        .asText());
        assertEquals(List.of("quiet", "allow"), fields(awaitEnd(upload(EMPTY, EMPTY)), "verdict", "decision"));
    }

    @Test
    void cancellingStopsTheSandbox() throws Exception {
        URI review = upload(EMPTY, lockfile("sleeper", "sleep 170"));
        while (sleepers().isEmpty()) {
            assertEquals("running", send("GET", review).get("state").asText());
            Thread.sleep(100);
        }
        List<ProcessHandle> running = sleepers();

        assertEquals(List.of("failed", "cancelled"), fields(send("DELETE", review), "state", "reason"));
        assertEquals(
                List.of(),
                running.stream()
                        .filter(process -> process.info().commandLine().isPresent())
                        .toList());
        assertEquals(404, send("GET", review).get("status").asInt());
    }

    @Test
    void aBadUploadIsNotWorthARetry() throws Exception {
        assertEquals(
                List.of("failed", "bad-input", "false"),
                fields(awaitEnd(upload(EMPTY, "{\"lockfileVersion\": ")), "state", "reason", "retryable"));
    }
}
