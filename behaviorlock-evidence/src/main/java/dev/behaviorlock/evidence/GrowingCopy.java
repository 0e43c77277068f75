package dev.behaviorlock.evidence;

import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.files.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** The copy of an artifact, which can be read while it is still being made and flushed. */
final class GrowingCopy implements Artifact, Runnable {
    private static final long WAIT_NANOS = 200_000;

    private final Artifact source;
    private final AtomicFile file;
    private final FutureTask<?> copying;
    private final FutureTask<?> flushing;

    GrowingCopy(String name, Artifact source, AtomicFile file) {
        this.source = source;
        this.file = file;
        String label = source.label().orElse("the artifact " + name);
        this.copying = new FutureTask<>(() -> file.fill(out -> ArtifactContents.copy(label, source, out)), true);
        this.flushing = new FutureTask<>(file::flush, true);
    }

    /** Makes the copy. It ends early once the file is closed. Readers meet any failure. */
    @Override
    public void run() {
        copying.run();
        flushing.run();
    }

    /** Waits until all of it is on the disk. */
    void finish() {
        Futures.await(copying);
        Futures.await(flushing);
    }

    /** Errors name the copy as they would its source. */
    @Override
    public Optional<String> label() {
        return source.label();
    }

    @Override
    public InputStream open() throws IOException {
        InputStream in = Files.newInputStream(file.temporary());
        return new BulkInputStream() {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                while (!copying.isDone() && !Thread.currentThread().isInterrupted()) {
                    int count = in.read(bytes, offset, length);
                    if (count >= 0) {
                        return count;
                    }
                    LockSupport.parkNanos(WAIT_NANOS);
                }
                Futures.await(copying);
                return in.read(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }
}
