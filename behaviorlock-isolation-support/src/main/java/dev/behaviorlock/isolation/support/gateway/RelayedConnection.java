package dev.behaviorlock.isolation.support.gateway;

import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Gateway.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Objects;

/** One of the workload's connections. At most one frame is in flight each way. */
final class RelayedConnection implements Connection {
    private final RelayFrames frames;
    private final int id;
    private final Destination destination;
    private final String address;
    private final int slowdown;
    private byte[] received = new byte[0];
    private int position;
    private boolean mayWrite = true;
    private boolean ended;
    private boolean broken;
    private boolean closed;

    RelayedConnection(RelayFrames frames, int id, Destination destination, String address, int slowdown) {
        this.slowdown = slowdown;
        this.frames = frames;
        this.id = id;
        this.destination = destination;
        this.address = address;
    }

    synchronized void accept(byte kind, byte[] bytes) {
        switch (kind) {
            case RelayFrames.DATA -> {
                received = bytes;
                position = 0;
            }
            case RelayFrames.MORE -> mayWrite = true;
            case RelayFrames.END -> ended = true;
            default -> broken = true;
        }
        notifyAll();
    }

    private int take(byte[] into, int offset, int length) throws IOException {
        int count;
        synchronized (this) {
            while (!closed && !ended && position == received.length) {
                pause();
            }
            if (closed) {
                throw new IOException("the connection is closed");
            }
            if (position == received.length) {
                return -1;
            }
            count = Math.min(length, received.length - position);
            System.arraycopy(received, position, into, offset, count);
            position += count;
            if (position < received.length) {
                return count;
            }
        }
        frames.send(RelayFrames.MORE, id);
        return count;
    }

    private void give(byte[] bytes, int offset, int length) throws IOException {
        synchronized (this) {
            while (!closed && !broken && !mayWrite) {
                pause();
            }
            if (closed || broken) {
                throw new IOException("the connection is closed");
            }
            mayWrite = false;
        }
        if (!frames.send(RelayFrames.DATA, id, bytes, offset, length)) {
            throw new IOException("the connection is closed");
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private synchronized void pause() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public Destination destination() {
        return destination;
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public int slowdown() {
        return slowdown;
    }

    @Override
    public InputStream input() {
        return new BulkInputStream() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, into.length);
                return length == 0 ? 0 : take(into, offset, length);
            }

            @Override
            public int available() {
                synchronized (RelayedConnection.this) {
                    return received.length - position;
                }
            }
        };
    }

    @Override
    public OutputStream output() {
        return new OutputStream() {
            @Override
            public void write(int one) throws IOException {
                give(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, bytes.length);
                for (int done = 0; done < length; done += RelayFrames.LARGEST) {
                    give(bytes, offset + done, Math.min(RelayFrames.LARGEST, length - done));
                }
            }
        };
    }

    @Override
    public void close() {
        if (abandon()) {
            frames.send(RelayFrames.END, id);
        }
    }

    /** Closes it without telling the relay, and returns whether it was open. */
    synchronized boolean abandon() {
        boolean wasOpen = !closed;
        closed = true;
        notifyAll();
        return wasOpen;
    }
}
