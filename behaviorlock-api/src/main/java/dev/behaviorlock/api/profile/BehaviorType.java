package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.IdForm;

/**
 * The kind of a behavior. The set is open; {@code docs/behaviors.md} gives each kind its operations and targets.
 */
public record BehaviorType(String id) implements Comparable<BehaviorType> {
    private static final IdForm FORM = new IdForm("BehaviorType", "[a-z][a-z.-]*");

    /** A file was read or inspected. */
    public static final BehaviorType FILESYSTEM_READ = of("filesystem.read");

    /** A directory was listed. */
    public static final BehaviorType FILESYSTEM_ENUMERATE = of("filesystem.enumerate");

    /** A file, directory or link was created or written. */
    public static final BehaviorType FILESYSTEM_WRITE = of("filesystem.write");

    /** A file was truncated, or mapped for writing. */
    public static final BehaviorType FILESYSTEM_TRUNCATE = of("filesystem.truncate");

    /** A name was deleted or moved away. */
    public static final BehaviorType FILESYSTEM_DELETE = of("filesystem.delete");

    /** A mode, owner or attribute was changed. */
    public static final BehaviorType FILESYSTEM_PERMISSION = of("filesystem.permission");

    /** A program was started or searched for. */
    public static final BehaviorType PROCESS_EXEC = of("process.exec");

    /** A child process ran without starting a program. */
    public static final BehaviorType PROCESS_CREATE = of("process.create");

    /** An anonymous memory file was made, or a descriptor was executed. */
    public static final BehaviorType PROCESS_MEMORY = of("process.memory");

    /** Another process was traced. */
    public static final BehaviorType PROCESS_TRACE = of("process.trace");

    /** A process was still running when observation ended. */
    public static final BehaviorType PROCESS_SURVIVOR = of("process.survivor");

    /** A socket was created. */
    public static final BehaviorType NETWORK_SOCKET = of("network.socket");

    /** A connection was attempted. */
    public static final BehaviorType NETWORK_CONNECT = of("network.connect");

    /** Data was sent to an address. */
    public static final BehaviorType NETWORK_SEND = of("network.send");

    /** A socket was bound, or began to listen. */
    public static final BehaviorType NETWORK_BIND = of("network.bind");

    /** A connection was accepted. */
    public static final BehaviorType NETWORK_ACCEPT = of("network.accept");

    /** A name was looked up. */
    public static final BehaviorType NETWORK_DNS = of("network.dns");

    /** The sinkhole received a request. */
    public static final BehaviorType NETWORK_REQUEST = of("network.request");

    /** An environment variable was read. */
    public static final BehaviorType ENVIRONMENT_READ = of("environment.read");

    /** The whole environment was listed. */
    public static final BehaviorType ENVIRONMENT_LIST = of("environment.list");

    /** A clock was read, or the process slept. */
    public static final BehaviorType TIME_CLOCK = of("time.clock");

    /** A call that would leave observation was attempted. */
    public static final BehaviorType OBSERVATION_ESCAPE = of("observation.escape");

    /** A manifest declares an install script, or implies one. */
    public static final BehaviorType PACKAGE_SCRIPT = of("package.script");

    /** A manifest names a dependency outside the registry. */
    public static final BehaviorType PACKAGE_SOURCE = of("package.source");

    /** A manifest declares a command. */
    public static final BehaviorType PACKAGE_BIN = of("package.bin");

    /** The registry's metadata disagrees with the tarball. */
    public static final BehaviorType PACKAGE_METADATA = of("package.metadata");

    /** A lockfile, or a setting beside it, changes an install in a way that was not observed. */
    public static final BehaviorType PACKAGE_LOCKFILE = of("package.lockfile");

    /** An entry of a tarball that package managers read differently. Its argument says how. */
    public static final BehaviorType PACKAGE_ENTRY = of("package.entry");

    /** One version has other bytes on the two sides of a comparison. */
    public static final BehaviorType PACKAGE_CONTENT = of("package.content");

    /** A script or import that succeeded on one side of a comparison fails on the other. */
    public static final BehaviorType PACKAGE_OUTCOME = of("package.outcome");

    /** The registry says that an update was released otherwise than those before it. */
    public static final BehaviorType PACKAGE_RELEASE = of("package.release");

    /** A file of a package that is about to be published. Its argument, if any, says why it looks like a credential. */
    public static final BehaviorType PACKAGE_FILE = of("package.file");

    public BehaviorType {
        FORM.require(id);
    }

    /** Returns the value with this id, which must match {@code [a-z][a-z.-]*}. */
    public static BehaviorType of(String id) {
        return new BehaviorType(id);
    }

    @Override
    public int compareTo(BehaviorType other) {
        return id.compareTo(other.id);
    }

    @Override
    public String toString() {
        return id;
    }
}
