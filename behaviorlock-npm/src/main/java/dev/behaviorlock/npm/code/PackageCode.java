package dev.behaviorlock.npm.code;

import dev.behaviorlock.npm.manifest.Manifest;
import java.nio.file.Path;

/** One version of a package, as the code diff needs it. */
public interface PackageCode {
    String name();

    String version();

    Manifest manifest();

    /** Returns the digest of the tarball that holds it. */
    String integrity();

    /** Returns where it lies in that tarball, which is empty unless it is bundled. */
    String pathInTarball();

    /** Returns its extracted files. A cached listing spares this call. */
    Path directory();
}
