package dev.behaviorlock.isolation.vm.guest;

import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.isolation.support.image.ImageFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a virtual machine boots.
 *
 * @param release the kernel's version
 * @param searchPath the image's {@code PATH}
 */
public record Guest(
        String release, GuestFile kernel, GuestFile initramfs, GuestFile image, String searchPath, ImageFacts facts) {
    static final String MANIFEST = "guest.json";

    private static final int FORMAT = 1;
    private static final long LARGEST_MANIFEST = 1 << 20;

    static Guest read(Path directory) throws IOException {
        JsonValue json = Json.read(directory.resolve(MANIFEST), LARGEST_MANIFEST);
        if (json.get("version").asInt() != FORMAT) {
            throw new IOException("a later release built it");
        }
        return new Guest(
                json.get("release").asString(),
                GuestFile.read(json.get("kernel"), directory),
                GuestFile.read(json.get("initramfs"), directory),
                GuestFile.read(json.get("image"), directory),
                json.get("searchPath").asString(),
                ImageFacts.parse(json.get("facts").asString(), "the guest's description"));
    }

    void write(Path directory) throws IOException {
        Map<String, Object> json = Json.object("version", FORMAT, "release", release);
        json.put("kernel", kernel.toJson());
        json.put("initramfs", initramfs.toJson());
        json.put("image", image.toJson());
        json.put("searchPath", searchPath);
        json.put("facts", facts.toJson());
        AtomicFile.writeShared(directory.resolve(MANIFEST), Json.write(json));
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
