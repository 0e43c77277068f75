package dev.behaviorlock.isolation.docker.image;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The part of a CycloneDX 1.6 document that an image's inventory fills. Empty fields are left out. */
record CycloneDx(String bomFormat, String specVersion, int version, Metadata metadata, List<Part> components) {
    record Metadata(Part component) {}

    record Hash(String alg, String content) {}

    record Property(String name, String value) {}

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Part(
            String type,
            @JsonProperty("bom-ref") String reference,
            String name,
            String version,
            String purl,
            List<Hash> hashes,
            List<Property> properties,
            List<Part> components) {
        static Part file(String path, String sha256, boolean altered) {
            List<Property> properties =
                    altered ? List.of(new Property("behaviorlock:altered-on-host", "true")) : List.of();
            return new Part("file", "", path, "", "", sha256(sha256), properties, List.of());
        }

        static Part operatingSystem(String name, String version) {
            return new Part("operating-system", "", name, version, "", List.of(), List.of(), List.of());
        }

        static Part library(Component owner, List<Part> files) {
            return new Part(
                    "library", owner.purl(), owner.name(), owner.version(), owner.purl(), List.of(), List.of(), files);
        }
    }

    static CycloneDx ofImage(String id, List<Part> components) {
        Part image = new Part(
                "container",
                id,
                "behaviorlock-runner",
                id,
                "",
                sha256(id.substring(id.indexOf(':') + 1)),
                List.of(),
                List.of());
        return new CycloneDx("CycloneDX", "1.6", 1, new Metadata(image), components);
    }

    private static List<Hash> sha256(String hex) {
        return List.of(new Hash("SHA-256", hex));
    }

    byte[] json() {
        return EngineJson.writeIndented(this).getBytes(StandardCharsets.UTF_8);
    }
}
