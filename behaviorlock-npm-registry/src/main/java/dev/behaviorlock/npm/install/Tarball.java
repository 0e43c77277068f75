package dev.behaviorlock.npm.install;

import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.npm.tarball.Contents;
import dev.behaviorlock.npm.tree.LockedPackage;
import java.nio.file.Path;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A verified tarball in the cache, which is opened only when its files are needed. */
public final class Tarball {
    private final Tarballs owner;
    private final Contents contents;
    private final @Nullable LockedPackage published;
    private @Nullable Future<Path> extraction;

    /** The last argument says how to download it again, and is null for a local package. */
    Tarball(Tarballs owner, Contents contents, @Nullable LockedPackage published) {
        this.owner = owner;
        this.contents = contents;
        this.published = published;
    }

    Contents contents() {
        return contents;
    }

    @Nullable
    LockedPackage published() {
        return published;
    }

    String label() {
        return published != null
                ? published.name() + "@" + published.version()
                : contents.manifest().name() + "@" + contents.manifest().version();
    }

    void startExtraction() {
        var unused = extraction();
    }

    Path directory(String inside) {
        return FileNames.resolve(Futures.await(extraction()), inside);
    }

    private synchronized Future<Path> extraction() {
        if (extraction == null) {
            extraction = owner.extract(this);
        }
        return extraction;
    }
}
