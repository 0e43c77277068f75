package dev.behaviorlock.npm.install;

import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.SourceOptions;
import dev.behaviorlock.npm.testing.TestRegistry;
import dev.behaviorlock.npm.tree.LockedPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A private registry under a path prefix, and package sources that share one cache. */
abstract class SourceFixture {
    static final String TOKEN = "decoy-registry-token";

    @TempDir
    Path temp;

    final TestRegistry registry = TestRegistry.start("/npm/private/", TOKEN);
    private final List<PackageSource> sources = new ArrayList<>();

    @AfterEach
    void stop() {
        sources.forEach(PackageSource::close);
        registry.close();
    }

    PackageSource source(String... npmrc) {
        return source(builder -> builder, npmrc);
    }

    PackageSource source(UnaryOperator<SourceOptions> options, String... npmrc) {
        PackageSource source = options.apply(new SourceOptions())
                .open(temp.resolve("cache"), registry.config(temp.resolve("home"), npmrc));
        sources.add(source);
        return source;
    }

    static LockedPackage locked(FixturePackage fixture) {
        return new LockedPackage(fixture.name(), fixture.version(), fixture.integrity(), null);
    }

    /** Returns the cache's files whose path has this in it. */
    List<Path> cached(String part) throws IOException {
        try (Stream<Path> files = Files.walk(temp.resolve("cache"))) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> temp.relativize(file).toString().contains(part))
                    .toList();
        }
    }
}
