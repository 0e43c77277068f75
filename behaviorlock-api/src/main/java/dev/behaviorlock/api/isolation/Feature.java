package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.value.IdForm;

/**
 * A part of a request that a backend need not offer. The set is open: whatever a later release adds to a request, its
 * steps, inputs, capabilities or limits comes with a feature of its own, so a backend that was written earlier refuses
 * a request that uses it and never ignores it.
 *
 * @see RunRequest#requireOffered
 */
public record Feature(String id) {
    private static final IdForm FORM = new IdForm("Feature", "[a-z][a-z0-9-]*");

    /** Directories and files of the host that may be read. */
    public static final Feature READ_ONLY_ROOTS = of("read-only-roots");

    /** Directories of the host that may be written. */
    public static final Feature WRITABLE_ROOTS = of("writable-roots");

    /** Devices of the host. */
    public static final Feature DEVICES = of("devices");

    /** Sockets of the host. */
    public static final Feature UNIX_SOCKETS = of("unix-sockets");

    /** TCP and UDP destinations behind a {@link Gateway}. */
    public static final Feature GATEWAY = of("gateway");

    public Feature {
        FORM.require(id);
    }

    /** Returns the value with this id, which must match {@code [a-z][a-z0-9-]*}. Begin your own with your backend's id. */
    public static Feature of(String id) {
        return new Feature(id);
    }

    @Override
    public String toString() {
        return id;
    }
}
