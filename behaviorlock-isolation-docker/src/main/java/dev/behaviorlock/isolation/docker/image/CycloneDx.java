package dev.behaviorlock.isolation.docker.image;

import dev.behaviorlock.common.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the parts of a CycloneDX 1.6 document that an image's inventory fills. */
final class CycloneDx {
    static Object file(String path, String sha256, boolean altered) {
        Object properties =
                altered ? List.of(Json.object("name", "behaviorlock:altered-on-host", "value", "true")) : null;
        return Json.object("type", "file", "name", path, "hashes", hashes(sha256), "properties", properties);
    }

    static Object operatingSystem(String name, @Nullable String version) {
        return Json.object("type", "operating-system", "name", name, "version", version);
    }

    static Object library(Component owner, List<Object> files) {
        Map<String, Object> library = Json.object("type", "library", "bom-ref", owner.purl());
        library.putAll(Json.members(owner));
        library.put("components", files);
        return library;
    }

    static byte[] document(String imageId, List<Object> components) {
        Map<String, Object> image =
                Json.object("type", "container", "bom-ref", imageId, "name", "behaviorlock-runner", "version", imageId);
        image.put("hashes", hashes(imageId.substring(imageId.indexOf(':') + 1)));
        Map<String, Object> document = Json.object("bomFormat", "CycloneDX", "specVersion", "1.6", "version", 1);
        document.put("metadata", Map.of("component", image));
        document.put("components", components);
        return Json.write(document);
    }

    private static List<Object> hashes(String sha256) {
        return List.of(Json.object("alg", "SHA-256", "content", sha256));
    }
}
