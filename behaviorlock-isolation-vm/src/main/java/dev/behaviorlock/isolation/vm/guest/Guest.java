package dev.behaviorlock.isolation.vm.guest;

import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.isolation.support.SystemFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What a virtual machine boots.
 *
 * @param release the kernel's version
 * @param searchPath the image's {@code PATH}
 */
public record Guest(
        String release, GuestFile kernel, GuestFile initramfs, GuestFile image, String searchPath, SystemFacts facts) {
    static final String MANIFEST = "guest.json";

    private static final int FORMAT = 1;
    private static final long LARGEST_MANIFEST = 1 << 20;

    /** The file {@code guest.json}. Its facts are JSON in a string, as an image's label holds them. */
    private record GuestManifest(
            int version,
            String release,
            GuestFile.Stamped kernel,
            GuestFile.Stamped initramfs,
            GuestFile.Stamped image,
            String searchPath,
            String facts) {}

    static Guest read(Path directory) throws IOException {
        JsonValue json = Json.read(directory.resolve(MANIFEST), LARGEST_MANIFEST);
        if (json.get("version").asInt() != FORMAT) {
            throw new IOException("a later release built it");
        }
        GuestManifest stored = json.toIgnoringUnknown(GuestManifest.class);
        return new Guest(
                stored.release(),
                GuestFile.read(stored.kernel(), directory),
                GuestFile.read(stored.initramfs(), directory),
                GuestFile.read(stored.image(), directory),
                stored.searchPath(),
                SystemFacts.read(stored.facts(), "the guest's description"));
    }

    void write(Path directory) throws IOException {
        GuestManifest stored = new GuestManifest(
                FORMAT, release, kernel.stamped(), initramfs.stamped(), image.stamped(), searchPath, facts.toJson());
        AtomicFile.writeShared(directory.resolve(MANIFEST), Json.write(stored));
    }

    /** Returns the kernel's, the initramfs's and the image's file. */
    public List<Path> files() {
        return List.of(kernel.path(), initramfs.path(), image.path());
    }

    /** Returns the image's content id. */
    public String id() {
        return "sha256:" + image.sha256();
    }

    public List<String> searchDirectories() {
        return List.of(searchPath.split(":"));
    }
}
