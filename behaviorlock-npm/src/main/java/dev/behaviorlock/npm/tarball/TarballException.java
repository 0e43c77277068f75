package dev.behaviorlock.npm.tarball;

import java.io.IOException;

/** A tarball is malformed or passes a limit. The message continues "the tarball of X ...". */
final class TarballException extends IOException {
    private static final long serialVersionUID = 1L;

    TarballException(String message) {
        super(message);
    }
}
