package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.concurrent.SharedWork;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tarball.Contents;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tarball.TarballStore;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Gets tarballs from the cache, the registry or the user's disk, in parallel and each only once at a time. */
final class Tarballs implements AutoCloseable {
    private final Registry registry;
    private final TarballStore store;
    private final ProgressListener progress;
    private final SharedWork<Tarball> downloads;
    private final SharedWork<Path> extractions;
    private final @Nullable Map<LockedPackage, Tarball> remembered;

    Tarballs(Registry registry, TarballStore store, ProgressListener progress) {
        this.registry = registry;
        this.store = store;
        this.progress = progress;
        this.downloads = new SharedWork<>("download", Registry.PARALLEL);
        this.extractions =
                new SharedWork<>("extract", Math.max(2, Runtime.getRuntime().availableProcessors()));
        this.remembered = null;
    }

    /** Shares another's downloads, and tells of those that it starts itself. */
    Tarballs(Tarballs shared, ProgressListener progress) {
        this(shared, progress, null);
    }

    private Tarballs(Tarballs shared, ProgressListener progress, @Nullable Map<LockedPackage, Tarball> remembered) {
        this.remembered = remembered;
        this.registry = shared.registry;
        this.store = shared.store;
        this.progress = progress;
        this.downloads = shared.downloads;
        this.extractions = shared.extractions;
    }

    /** See {@link PackageSource#remembering()}. */
    Tarballs remembering() {
        return new Tarballs(this, progress, new ConcurrentHashMap<>());
    }

    /** Returns a release as a lockfile would pin it. */
    static LockedPackage pin(Release release, boolean optional) {
        return new LockedPackage(
                release.name(), release.version(), integrity(release).toString(), release.tarball(), optional);
    }

    /** Starts to get a published package. One that was seen before costs a single small file. */
    Future<Tarball> fetch(LockedPackage wanted) {
        Tarball earlier = remembered == null ? null : remembered.get(wanted);
        if (earlier != null) {
            return CompletableFuture.completedFuture(earlier);
        }
        String label = wanted.name() + "@" + wanted.version();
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
        Contents known = integrity == null ? null : store.known(integrity);
        if (known != null) {
            return CompletableFuture.completedFuture(published(known, wanted));
        }
        return downloads.start(label + " " + (pinned != null ? pinned : wanted.resolved()), () -> {
            Integrity expected = integrity != null
                    ? integrity
                    : integrity(registry.releaseAt(wanted.name(), Versions.clean(wanted.version()), wanted.resolved()));
            Contents contents = store.known(expected);
            if (contents == null) {
                contents = store.recover(expected, label);
            }
            return published(contents != null ? contents : download(wanted, expected), wanted);
        });
    }

    private Tarball published(Contents contents, LockedPackage wanted) {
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
        try {
            return new Tarball(this, store.add(new ByteArrayInputStream(given.tarball()), null, given.label()), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Future<Path> extract(Tarball tarball) {
        return extractions.start(tarball.contents().integrity().toString(), () -> {
            Path directory = store.extracted(tarball.contents());
            return directory != null ? directory : store.extract(restore(tarball), tarball.label());
        });
    }

    /** Returns a tarball's npm-shrinkwrap.json, or no bytes. */
    byte[] shrinkwrap(Tarball tarball) {
        return tarball.contents().shrinkwrapped() ? store.shrinkwrap(restore(tarball), tarball.label()) : new byte[0];
    }

    @Override
    public void close() {
        downloads.close();
        extractions.close();
    }

    /** Makes sure that the tarball itself is in the cache and undamaged. */
    private Contents restore(Tarball tarball) {
        Integrity integrity = tarball.contents().integrity();
        if (store.isIntact(integrity)) {
            return tarball.contents();
        }
        LockedPackage published = tarball.published();
        if (published == null) {
            throw new BehaviorLockException(
                    FailureReason.HOST_FAILURE,
                    "the cache's copy of " + tarball.label() + " was removed or damaged during this run; run it again");
        }
        return download(published, integrity);
    }

    private Contents download(LockedPackage wanted, Integrity integrity) {
        progress.event(ProgressEvent.builder(ProgressEvent.Kind.DOWNLOADING)
                .about(wanted.name(), wanted.version())
                .message("downloading " + wanted.name() + "@" + wanted.version())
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

    long packedBytes(LockedPackage locked) {
        Integrity integrity = Integrity.parse(Objects.toString(locked.integrity(), ""));
        return integrity == null ? 0 : store.packedBytes(integrity);
    }
}
