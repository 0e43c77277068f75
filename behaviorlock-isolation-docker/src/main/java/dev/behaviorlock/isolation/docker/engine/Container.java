package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.io.BulkInputStream;
import dev.behaviorlock.isolation.support.Diagnostics;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.agent.Enclosure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** A started container with its standard streams. Closing it kills and removes it. */
public final class Container implements AutoCloseable {
    private static final int STDERR = 2;

    private final DockerEngine engine;
    private final String id;
    private final ByteArrayOutputStream diagnostics = new ByteArrayOutputStream();
    private final EngineRequest streams;

    /** Creates and starts one. It is attached first, so that no output is lost and the JVM's death closes its input. */
    public Container(DockerEngine engine, Map<String, Object> specification) {
        this.engine = engine;
        this.id = engine.create(specification);
        EngineRequest attached = null;
        try {
            attached = engine.attach(id);
            engine.start(id);
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(attached);
            engine.remove(id);
            throw explained(e);
        }
        this.streams = attached;
    }

    private static RuntimeException explained(RuntimeException failure) {
        return failure instanceof SetupException refusal && refusal.problem().contains("executable file not found")
                ? new SetupException("perl is not on the image's PATH", "use an image with perl, strace and node")
                : failure;
    }

    public String id() {
        return id;
    }

    /** Returns standard output and input. Call it once. Reading the output also collects {@link #diagnostics}. */
    public Enclosure.Streams streams() {
        return new Enclosure.Streams(new Stdout(), streams.output());
    }

    /** Returns the start of what was written to standard error, on one line. */
    public String diagnostics() {
        return Diagnostics.oneLine(diagnostics.toString(UTF_8));
    }

    @Override
    public void close() {
        streams.close();
        engine.remove(id);
    }

    /** The engine sends both streams in frames: the stream's number in the first of four bytes, then a length. */
    private final class Stdout extends BulkInputStream {
        private int left;

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            while (left == 0) {
                ByteBuffer head = ByteBuffer.wrap(streams.input().readNBytes(8));
                if (head.limit() < 8) {
                    return -1;
                }
                if (head.get(0) == STDERR) {
                    byte[] said = streams.input().readNBytes(head.getInt(4));
                    diagnostics.write(said, 0, Math.min(said.length, Diagnostics.MOST_BYTES - diagnostics.size()));
                } else {
                    left = head.getInt(4);
                }
            }
            int count = streams.input().read(bytes, offset, Math.min(length, left));
            left -= Math.max(0, count);
            return count;
        }
    }
}
