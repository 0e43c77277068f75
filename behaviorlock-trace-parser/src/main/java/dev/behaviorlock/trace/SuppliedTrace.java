package dev.behaviorlock.trace;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import java.nio.file.Path;

/** Anyone's strace output, with what is known about the run. Instances are immutable. */
public final class SuppliedTrace {
    private final Path trace;
    private final Capture capture;

    private SuppliedTrace(Path trace, Capture capture) {
        this.trace = trace;
        this.capture = capture;
    }

    /**
     * Names a trace, and what it is of.
     *
     * @param trace a file, a directory of the files that {@code strace -ff} wrote, or the prefix of their names
     */
    public static SuppliedTrace of(Path trace, Subject subject) {
        Capture capture = Capture.builder()
                .subject(subject)
                .phase(Phase.EXTERNAL)
                .provenance(Provenance.EXTERNAL_UNVERIFIED)
                .network("unknown")
                .build();
        return new SuppliedTrace(trace, capture);
    }

    /**
     * Returns this trace with the home directory of the traced user.
     *
     * @throws BehaviorLockException if it is not absolute
     */
    public SuppliedTrace withHome(String directory) {
        return new SuppliedTrace(
                trace, capture.toBuilder().home(absolute(directory, "home")).build());
    }

    /**
     * Returns this trace with the directory in which it began.
     *
     * @throws BehaviorLockException if it is not absolute
     */
    public SuppliedTrace withWork(String directory) {
        return new SuppliedTrace(
                trace, capture.toBuilder().work(absolute(directory, "work")).build());
    }

    /**
     * Returns its evidence, to be normalized or stored. Nothing is read from the trace yet.
     *
     * @throws BehaviorLockException if there is no such trace
     */
    public Evidence evidence() {
        return Evidence.builder()
                .capture(capture)
                .artifacts(TraceFile.find(trace))
                .build();
    }

    private static String absolute(String directory, String role) {
        if (!directory.startsWith("/")) {
            throw new BehaviorLockException("The " + role + " directory '" + directory
                    + "' is not absolute. Give it as the traced program saw it, beginning with a slash.");
        }
        return directory;
    }
}
