package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.npm.tarball.TarballSummary;
import dev.behaviorlock.npm.tree.LockedPackage;
import java.nio.file.Path;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A verified tarball in the cache, which is opened only when its files are needed. */
public final class Tarball {
    private final TarballFetcher owner;
    private final TarballSummary contents;
    private final @Nullable LockedPackage published;
    private @Nullable Future<Path> extraction;

    /** The last argument says how to download it again, and is null for a local package. */
    Tarball(TarballFetcher owner, TarballSummary contents, @Nullable LockedPackage published) {
        this.owner = owner;
        this.contents = contents;
        this.published = published;
    }

    TarballSummary contents() {
        return contents;
    }

    synchronized Future<Path> extraction() {
        if (extraction == null) {
            extraction = owner.extractions().start(contents.integrity().toString(), () -> {
                Path directory = owner.store().extracted(contents);
                return directory != null ? directory : owner.store().extract(restored(), label());
            });
        }
        return extraction;
    }

    /** Returns its npm-shrinkwrap.json, or no bytes. */
    byte[] shrinkwrap() {
        return contents.shrinkwrapped() ? owner.store().shrinkwrap(restored(), label()) : new byte[0];
    }

    /** Makes sure that the tarball itself is in the cache and undamaged. */
    private TarballSummary restored() {
        if (owner.store().isIntact(contents.integrity())) {
            return contents;
        }
        if (published == null) {
            throw new BehaviorLockException(
                    FailureReason.HOST_FAILURE,
                    "the cache's copy of " + label() + " was removed or damaged during this run; run it again");
        }
        return owner.download(published, contents.integrity());
    }

    private String label() {
        return published != null
                ? published.label()
                : contents.manifest().name() + "@" + contents.manifest().version();
    }
}
