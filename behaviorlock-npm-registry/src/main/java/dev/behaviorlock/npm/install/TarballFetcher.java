package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.concurrent.SharedWork;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tarball.TarballLimits;
import dev.behaviorlock.npm.tarball.TarballStore;
import dev.behaviorlock.npm.tarball.TarballSummary;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Gets tarballs from the cache, the registry or the user's disk, in parallel and each only once at a time.
 *
 * @param progress is told of the downloads that this one starts
 * @param remembered see {@link PackageSource#remembering()}
 */
record TarballFetcher(
        Registry registry,
        TarballStore store,
        SharedWork<Tarball> downloads,
        SharedWork<Path> extractions,
        ProgressListener progress,
        @Nullable Map<LockedPackage, Tarball> remembered) {
    static TarballFetcher of(Registry registry) {
        return new TarballFetcher(
                registry,
                new TarballStore(registry.cache(), TarballLimits.DEFAULT),
                new SharedWork<>("download", Registry.PARALLEL),
                new SharedWork<>("extract", Math.max(2, Runtime.getRuntime().availableProcessors())),
                message -> {},
                null);
    }

    /** Returns one that shares this one's downloads and extractions. */
    TarballFetcher with(ProgressListener listener, @Nullable Map<LockedPackage, Tarball> memory) {
        return new TarballFetcher(registry, store, downloads, extractions, listener, memory);
    }

    Future<Tarball> fetch(Release release) {
        return fetch(new LockedPackage(
                release.name(), release.version(), integrity(release).toString(), release.tarball()));
    }

    /** Starts to get a published package. One that was seen before costs a single small file. */
    Future<Tarball> fetch(LockedPackage wanted) {
        Tarball earlier = remembered == null ? null : remembered.get(wanted);
        if (earlier != null) {
            return CompletableFuture.completedFuture(earlier);
        }
        String label = wanted.label();
        if (!PackageNames.isName(wanted.name()) || !Versions.isExact(wanted.version())) {
            throw new BehaviorLockException(
                    "'" + label + "' is not a package name with an exact version; correct the lockfile");
        }
        String pinned = wanted.integrity();
        Integrity integrity = pinned == null ? null : Integrity.parse(pinned);
        if (pinned != null && integrity == null) {
            throw new BehaviorLockException(
                    "the integrity of " + label + " is malformed, so it cannot be verified; correct the lockfile");
        }
        TarballSummary known = integrity == null ? null : store.known(integrity);
        if (known != null) {
            return CompletableFuture.completedFuture(published(known, wanted));
        }
        return downloads.start(label + " " + (pinned != null ? pinned : wanted.resolved()), () -> {
            Integrity expected = integrity != null
                    ? integrity
                    : integrity(registry.releaseAt(wanted.name(), Versions.clean(wanted.version()), wanted.resolved()));
            TarballSummary contents = store.recover(expected, label);
            return published(contents != null ? contents : download(wanted, expected), wanted);
        });
    }

    private Tarball published(TarballSummary contents, LockedPackage wanted) {
        Tarball tarball = new Tarball(this, contents, wanted);
        return remembered == null ? tarball : remembered.computeIfAbsent(wanted, key -> tarball);
    }

    /** Takes in a tarball or a directory of the user's. */
    Tarball local(Path path) {
        try {
            if (Files.isDirectory(path)) {
                return new Tarball(this, store.pack(path), null);
            }
            try (InputStream input = Files.newInputStream(path)) {
                return new Tarball(this, store.add(input, null, path.toString()), null);
            }
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "no permission for " + e.getMessage() : e.getMessage();
            throw new BehaviorLockException(
                    "cannot read the package " + path + ": " + reason
                            + "; correct that, or give the .tgz from npm pack",
                    e);
        }
    }

    /** Takes in a tarball that the caller holds in memory. */
    Tarball local(PackageRequest.InMemory given) {
        InputStream bytes = new ByteArrayInputStream(given.tarball());
        return new Tarball(this, Uncheck.get(() -> store.add(bytes, null, given.label())), null);
    }

    TarballSummary download(LockedPackage wanted, Integrity integrity) {
        progress.event(ProgressEvent.builder(ProgressEvent.Kind.DOWNLOADING)
                .about(wanted.name(), wanted.version())
                .message("downloading " + wanted.label())
                .build());
        return registry.download(wanted.name(), Versions.clean(wanted.version()), integrity, wanted.resolved(), store);
    }

    private static Integrity integrity(Release release) {
        Integrity integrity = release.integrity();
        if (integrity == null) {
            throw new BehaviorLockException(
                    FailureReason.WRONG_DIGEST,
                    "the registry gives no usable digest for " + release.label()
                            + ", so its tarball cannot be verified; download it yourself and give the .tgz");
        }
        return integrity;
    }
}
