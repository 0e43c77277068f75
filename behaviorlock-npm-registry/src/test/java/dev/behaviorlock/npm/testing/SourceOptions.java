package dev.behaviorlock.npm.testing;

import dev.behaviorlock.engine.cache.CacheEntries;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.install.PackageSource;
import dev.behaviorlock.npm.registry.Freshness;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.tarball.DownloadCache;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;

/** Opens a package source that is online, unpinned and without a sandbox, unless a test says otherwise. */
public final class SourceOptions {
    private Clock clock = Clock.systemUTC();
    private boolean offline;
    private Instant before;
    private Sandbox sandbox;

    public SourceOptions clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    public SourceOptions offline(boolean offline) {
        this.offline = offline;
        return this;
    }

    public SourceOptions before(Instant before) {
        this.before = before;
        return this;
    }

    public SourceOptions sandbox(Sandbox sandbox) {
        this.sandbox = sandbox;
        return this;
    }

    public PackageSource open(Path cache, NpmConfig config) {
        DownloadCache downloads = new DownloadCache(cache.resolve(CacheEntries.DOWNLOADS));
        Registry registry = new Registry(config, downloads, new Freshness(clock, offline, false, before), null);
        return new PackageSource(registry).forCall(sandbox, message -> {});
    }
}
