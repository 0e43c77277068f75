package dev.behaviorlock.npm.install;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.Requests;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.npm.tree.LockedPackage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class DownloadTest extends SourceFixture {
    private final FixturePackage fixture =
            FixturePackage.named("@corp/a", "1.0.0").script("postinstall", "node x.js");
    private final PackageRequest ref = Requests.parse("@corp/a@1.0.0");
    private final String tarballPath = TestRegistry.tarballPath(fixture);

    @Test
    void sendsEachScopeToItsOwnRegistryWithItsOwnToken() {
        registry.publish(FixturePackage.named("b", "1.0.0"));
        try (TestRegistry scoped = TestRegistry.start("/corp/", "second-decoy").publish(fixture)) {
            PackageSource source = source(scoped.npmrc().replace("registry=", "@corp:registry="));
            assertEquals(
                    fixture.integrity(), source.inspect(ref).subjectPackage().integrity());
            source.inspect(Requests.parse("b@1.0.0"));
            assertEquals(List.of("Bearer second-decoy"), authorizations(scoped));
            assertEquals(List.of("Bearer " + TOKEN), authorizations(registry));
            assertTrue(registry.requests().stream()
                    .noneMatch(request -> request.path().contains("corp")));
        }
    }

    @Test
    void followsARedirectWithoutTheToken() {
        try (TestRegistry storage = TestRegistry.start().publish(fixture)) {
            registry.publish(fixture).redirect(".tgz", storage.url() + tarballPath);
            assertEquals(
                    "node x.js",
                    source().inspect(ref).subjectPackage().manifest().script("postinstall"));
            assertEquals(List.of(""), authorizations(storage));
        }
    }

    @Test
    void keepsTheTokenFromOtherPathsOfTheSameHost() {
        registry.publish(fixture).redirect(tarballPath, "/other/tenant").fail("/other/tenant", 404);
        assertRefused(() -> source().inspect(ref), "does not have the tarball");
        assertTrue(registry.requests().contains(new TestRegistry.Request("/other/tenant", "")));
    }

    @Test
    void fetchesATarballThatTheRegistryListsElsewhereWithoutTheToken() {
        try (TestRegistry storage = TestRegistry.start().publish(fixture)) {
            registry.publish(
                    fixture,
                    metadata -> metadata.put(
                            "dist", Map.of("tarball", storage.url() + tarballPath, "integrity", fixture.integrity())));
            registry.fail(".tgz", 404);
            source().inspect(ref);
            assertEquals(List.of(""), authorizations(storage));
        }
    }

    @Test
    void fetchesATarballThatTheRegistryListsElsewhereOnItsHostWithTheToken() {
        String listed = registry.url().replace("/npm/private/", "/download/1.0.0/abc");
        registry.publish(
                        fixture,
                        metadata -> metadata.put("dist", Map.of("tarball", listed, "integrity", fixture.integrity())))
                .fail(".tgz", 404)
                .script("/abc", 1, exchange -> {
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write(fixture.tarball());
                });
        PackageSource source = source();
        assertTrue(source.registry().listsElsewhereOnItsHost("@corp/a", listed + "#sha1"));
        assertFalse(source.registry().listsElsewhereOnItsHost("@corp/a", listed + "d"));
        assertFalse(source.registry().listsElsewhereOnItsHost("@corp/unknown", listed));
        source.inspect(new LockedPackage("@corp/a", "1.0.0", fixture.integrity(), listed));
        assertTrue(registry.requests().contains(new TestRegistry.Request("/download/1.0.0/abc", "Bearer " + TOKEN)));
    }

    @Test
    void neverFollowsALockfileOutOfTheRegistry() {
        try (TestRegistry other = TestRegistry.start().publish(fixture)) {
            registry.publish(fixture);
            source().inspect(new LockedPackage("@corp/a", "1.0.0", fixture.integrity(), other.url() + tarballPath));
            assertEquals(List.of(), other.requests());
            assertEquals(1, registry.requests().size());
        }
    }

    @Test
    void anAddressWithoutAnIntegrityMustBeThatOfItsVersion() {
        FixturePackage other = FixturePackage.named("@other/a", "1.0.0");
        registry.publish(fixture, other);
        String own = registry.url() + tarballPath;
        assertEquals(
                "@corp/a",
                source().inspect(new LockedPackage("@corp/a", "1.0.0", null, own))
                        .subjectPackage()
                        .manifest()
                        .name());
        String swapped = registry.url() + TestRegistry.tarballPath(other);
        for (String address : List.of(swapped, swapped + "#/" + tarballPath)) {
            assertRefused(
                    () -> source().inspect(new LockedPackage("@corp/a", "1.0.0", null, address)),
                    "no integrity",
                    "not that version's");
        }
    }

    @Test
    void readsAListWithTheOdditiesOfOldReleases() {
        registry.serve("old", """
                {"readme": {"versions": 1}, "versions": {"0.1": {"name": "old"}, "0.2.0": null, "0.3.0": {},
                  "0.4.0": {"scripts": [], "dist": "", "author": {"name": "x"}}, "0.5.0": {"scripts": {"test": "x", "install": "y"}, "os": "a"},
                  "0.6.0+build": {"scripts": [{"install": 1}], "engines": ["node"], "bin": null}}, "time": null}
                """.getBytes(UTF_8));
        assertEquals(List.of("0.2.0", "0.3.0", "0.4.0", "0.5.0", "0.6.0"), source().versions("old"));
    }

    @Test
    void retriesWhatMayPass() {
        registry.publish(fixture).fail("/1.0.0", 429, 503).fail(".tgz", 500).script(".tgz", 1, exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write(new byte[10]);
            throw new IOException("the test cuts the connection");
        });
        assertEquals(fixture.integrity(), source().inspect(ref).subjectPackage().integrity());
        assertEquals(3, registry.count("/1.0.0"));
    }

    @Test
    void waitsAsLongAsTheRegistryAsks() {
        registry.publish(fixture).script("/1.0.0", 1, exchange -> {
            exchange.getResponseHeaders().add("Retry-After", "1");
            exchange.sendResponseHeaders(429, -1);
        });
        long start = System.nanoTime();
        source().inspect(ref);
        assertTrue(System.nanoTime() - start >= 1_000_000_000L);
    }

    @Test
    void givesUpAfterTheConfiguredRetries() {
        registry.publish(fixture).fail("", 503, 503, 503, 503);
        assertRefused(() -> source().inspect(ref), "@corp/a", "3 attempts", "503");
        assertEquals(3, registry.requests().size());
        registry.close();
        assertRefused(() -> source("fetch-retries=0").inspect(ref), "@corp/a", "1 attempt", "refused");
    }

    @Test
    void explainsRefusals() {
        registry.publish(fixture).serve("portal", "<html>".getBytes(UTF_8)).redirect("/loop", "loop");
        assertRefused(() -> source().inspect(Requests.parse("b@1.0.0")), "does not have the package b");
        assertRefused(() -> source().inspect(Requests.parse("@corp/a@2.0.0")), "no version 2.0.0", "latest is 1.0.0");
        assertRefused(() -> source().versions("portal"), "other than npm metadata");
        assertRefused(() -> source().versions("loop"), "circles");
        assertFalse(assertRefused(
                        () -> source(registry.npmrc().replace(TOKEN, "stale-decoy"))
                                .versions("c"),
                        "401",
                        "token")
                .contains("decoy"));
        assertRefused(
                () -> source(registry.npmrc().replace(TOKEN, "${NPM_TOKEN}")).versions("c"),
                "variable that is not set");
    }

    @Test
    void keepsNothingOfATarballWithTheWrongDigest() throws IOException {
        registry.publish(fixture)
                .serve(tarballPath, FixturePackage.named("@corp/a", "1.0.0").tarball());
        assertRefused(() -> source().inspect(locked(fixture)), "@corp/a@1.0.0", "wrong digest", fixture.integrity());
        assertEquals(List.of(), cached(""));
    }

    @Test
    void checksTheStrongestDigestThatIsGiven() throws Exception {
        String shasum =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(fixture.tarball()));
        String wrong = FixturePackage.integrity(new byte[0]);
        registry.publish(fixture, metadata -> metadata.put("dist", Map.of("shasum", shasum)));
        assertEquals(fixture.integrity(), source().inspect(ref).subjectPackage().integrity());
        String sha1 =
                "sha1-" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(shasum));
        assertRefused(
                () -> source().inspect(new LockedPackage("@corp/a", "1.0.0", sha1 + " " + wrong, null)),
                "wrong digest");
        assertRefused(() -> source().inspect(new LockedPackage("@corp/a", "1.0.0", "sha512-AAAA", null)), "malformed");

        registry.publish(FixturePackage.named("b", "1.0.0"), metadata -> metadata.remove("dist"));
        assertRefused(() -> source().inspect(Requests.parse("b@1.0.0")), "no usable digest");
    }

    @Test
    void usesTheListWhereARegistryHasNoSingleVersions() {
        registry.publish(FixturePackage.named("@corp/a", "1.10.0"), fixture, FixturePackage.named("@corp/a", "1.9.0"))
                .fail("/1.0.0", 405);
        PackageSource source = source();
        assertEquals("1.0.0", source.inspect(ref).subjectPackage().version());
        assertEquals(List.of("1.0.0", "1.9.0", "1.10.0"), source.versions("@corp/a"));
    }

    @Test
    void stopsWaitingWhenInterrupted() {
        Thread caller = Thread.currentThread();
        registry.publish(fixture).script("/1.0.0", 1, exchange -> {
            caller.interrupt();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        });
        PackageSource source = source();
        assertThrows(CancelledException.class, () -> source.inspect(ref));
        assertTrue(Thread.interrupted());
        source.close();
        assertRefused(() -> source.inspect(ref), "close()");
    }

    private static List<String> authorizations(TestRegistry server) {
        return server.requests().stream()
                .map(TestRegistry.Request::authorization)
                .distinct()
                .toList();
    }
}
