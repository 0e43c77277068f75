package dev.behaviorlock.evidence;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.files.AtomicFile;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The copy of an artifact, which can be read while it is still being made and flushed. */
final class GrowingCopy implements Artifact, Runnable {
    private final String name;
    private final Artifact source;
    private final AtomicFile file;

    private long size;
    private boolean copied;
    private boolean flushed;
    private @Nullable Throwable failure;

    GrowingCopy(String name, Artifact source, AtomicFile file) {
        this.name = name;
        this.source = source;
        this.file = file;
    }

    /** Makes the copy. It ends early once the file is closed. Readers meet any failure. */
    @Override
    public void run() {
        try {
            file.fill(out -> ArtifactContents.copy(label().orElse("the artifact " + name), source, new Counter(out)));
            synchronized (this) {
                copied = true;
                notifyAll();
            }
            file.flush();
            end(null);
        } catch (RuntimeException | Error e) {
            end(e);
        }
    }

    private synchronized void end(@Nullable Throwable cause) {
        flushed = cause == null;
        failure = cause;
        notifyAll();
    }

    private synchronized void grow(int bytes) {
        size += bytes;
        notifyAll();
    }

    /** Waits until all of it is on the disk. */
    synchronized void finish() {
        while (!flushed) {
            pause();
        }
    }

    private synchronized void awaitBeyond(long position) {
        while (size <= position && !copied) {
            pause();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private synchronized void pause() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("interrupted while writing a profile", e);
        }
    }

    /** Errors name the copy as they would its source. */
    @Override
    public Optional<String> label() {
        return source.label();
    }

    @Override
    public InputStream open() throws IOException {
        return new Follower(Files.newInputStream(file.temporary()));
    }

    private final class Counter extends FilterOutputStream {
        Counter(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            grow(length);
        }
    }

    private final class Follower extends BulkInputStream {
        private final InputStream in;
        private long position;

        Follower(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            awaitBeyond(position);
            int count = in.read(bytes, offset, length);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
