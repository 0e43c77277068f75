package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** A container or a virtual machine whose first process is the {@link Agent}. Closing it kills and removes it. */
public interface Enclosure extends AutoCloseable {
    /** The standard output and input of a process in the enclosure. */
    record Streams(InputStream from, OutputStream to) {}

    /** Returns what messages call it, such as "the container". */
    String name();

    Streams agent();

    /** Holds what the kernel shows of the waiting sandbox against what was asked for, and throws if they differ. */
    void verify(Map<String, String> facts);

    /** Starts the gateway's relay in the sandbox's network. It ends with the enclosure. */
    Streams startRelay() throws IOException;

    /** Returns, on one line, a bounded part of what its own processes complained of. It is untrusted text. */
    String diagnostics();

    /** Returns, once the agent is lost, whether the limit on memory killed it. */
    boolean wasKilledForMemory();

    /** Returns the error for an agent that never got ready, given the diagnostics. */
    SetupException didNotStart(String said);

    /**
     * Returns how many times slower than the host's its clock may run. Above 1, the run is timed by the clock that the
     * agent reports, and the host waits at most that many times as long.
     */
    default int slowdown() {
        return 1;
    }

    @Override
    void close();
}
