package dev.behaviorlock.npm.tarball;

import java.io.IOException;

/** A tarball is malformed or passes a limit. The message continues "the tarball of X ...". */
final class TarballException extends IOException {
    private static final long serialVersionUID = 1L;

    TarballException(String message) {
        super(message);
    }

    static TarballException notAnArchive() {
        return new TarballException("is not a tar archive, gzipped or plain");
    }

    static TarballException ambiguous() {
        return new TarballException("has a header that tar readers would understand differently");
    }

    static TarballException damaged(IOException cause) {
        TarballException damaged = new TarballException("is cut short or damaged");
        damaged.initCause(cause);
        return damaged;
    }
}
