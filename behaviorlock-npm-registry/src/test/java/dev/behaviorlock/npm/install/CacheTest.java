package dev.behaviorlock.npm.install;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest extends SourceFixture {
    private final FixturePackage fixture =
            FixturePackage.named("a", "1.0.0").script("install", "node x.js").file("x.js", "original");
    private final PackageRequest ref = Requests.parse("a@1.0.0");

    @Test
    void aWarmLookOpensNoTarballAndExtractsNothing() throws IOException {
        registry.publish(fixture);
        InstalledTree cold = source().inspect(ref);
        Files.delete(cached("tarballs").get(0));
        int requests = registry.requests().size();

        InstalledTree warm = source().inspect(ref);
        assertEquals(cold.lockDigest(), warm.lockDigest());
        assertEquals("node x.js", warm.subjectPackage().manifest().script("install"));
        assertEquals(requests, registry.requests().size());
        assertEquals(List.of(), cached("trees"));
        assertEquals(
                "original", Files.readString(warm.subjectPackage().directory().resolve("x.js")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"metadata", "contents", "x.js", "sum", ""})
    void discardsWhatWasDamaged(String part) throws IOException {
        registry.publish(fixture);
        source().inspect(ref).extractAll();
        assertFalse(cached(part).isEmpty());
        for (Path file : cached(part)) {
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length / 2] ^= 1;
            Files.write(file, bytes);
        }
        TreePackage again = source().inspect(ref).subjectPackage();
        assertEquals(fixture.manifest(), again.manifest().fields());
        assertEquals("original", Files.readString(again.directory().resolve("x.js")));
        assertEquals(part.isEmpty() ? 2 : 1, registry.count(".tgz"));
    }

    @Test
    void noticesOtherBytesUnderTheSameVersionOnceMetadataExpires() {
        registry.publish(fixture);
        InstalledTree first = source().inspect(ref);
        registry.publish(fixture.file("x.js", "changed"));
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(11));
        assertEquals(
                first.lockDigest(),
                source(builder -> builder.clock(later).offline(true))
                        .inspect(ref)
                        .lockDigest());
        assertNotEquals(
                first.lockDigest(),
                source(builder -> builder.clock(later)).inspect(ref).lockDigest());
    }

    @Test
    void offlineAsksNobody() {
        registry.publish(fixture);
        PackageSource offline = source(builder -> builder.offline(true));
        assertRefused(() -> offline.inspect(ref), "a@1.0.0", "while online");
        assertRefused(() -> offline.inspect(locked(fixture)), "a@1.0.0", "while online");
        assertEquals(List.of(), registry.requests());
    }

    @Test
    void callersShareADownloadAndSourcesShareTheCache() throws Exception {
        registry.publish(fixture);
        List<PackageSource> sources = List.of(source(), source(), source());
        List<Callable<String>> callers = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            PackageSource source = sources.get(i % sources.size());
            callers.add(() -> Files.readString(
                    source.inspect(locked(fixture)).subjectPackage().directory().resolve("x.js")));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<String> result : threads.invokeAll(callers)) {
            assertEquals("original", result.get());
        }
        threads.shutdown();
        assertFalse(registry.count(".tgz") > sources.size());
        assertEquals(List.of(), cached("/tmp/"));
    }

    @Test
    void explainsACacheThatCannotBeWritten() throws IOException {
        Files.writeString(temp.resolve("cache"), "a file in the way");
        registry.publish(fixture);
        assertRefused(() -> source().inspect(ref), "cannot write to the cache", "XDG_CACHE_HOME");
    }
}
