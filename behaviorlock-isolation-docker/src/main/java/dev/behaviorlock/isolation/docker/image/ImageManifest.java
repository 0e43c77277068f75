package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.image.FileDigests;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A built image's record for its {@link Inventory}: the components of the files that no package manager knows, and the
 * files that the host has changed since their package installed them.
 */
record ImageManifest(Map<String, String> alteredOnHost, List<Listed> components) {
    /** A component, with the SHA-256 of each of its files by path. */
    record Listed(
            Map<String, String> files,
            @JsonProperty(required = true) String name,
            @JsonProperty(required = true) String version) {}

    static final String PATH = "/usr/share/behaviorlock/components.json";

    private static final List<String> HOST_GENERATED =
            List.of("/etc/ld.so.cache", "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt");

    /** Adds it, with dpkg's records, to a layer that has all its other files. */
    static void writeTo(Layer layer, Path node, Path headers, String nodeVersion) throws IOException {
        Map<String, String> packaged = Dpkg.record(layer);
        Map<String, String> altered = new TreeMap<>();
        Map<String, String> ofNode = new TreeMap<>();
        Map<String, String> generated = new TreeMap<>();
        Set<Path> generatedFiles = new HashSet<>();
        for (String path : HOST_GENERATED) {
            if (Files.exists(Path.of(path))) {
                generatedFiles.add(Path.of(path).toRealPath());
            }
        }
        for (Map.Entry<String, Path> file : layer.sources().entrySet()) {
            Path source = file.getValue();
            boolean isNode = source.equals(node) || source.startsWith(headers);
            String recorded = packaged.get(file.getKey());
            if (recorded != null || isNode || generatedFiles.contains(source) || isPythonCache(source)) {
                try (InputStream in = Files.newInputStream(source)) {
                    FileDigests digests = FileDigests.of(in);
                    if (recorded == null) {
                        (isNode ? ofNode : generated).put(file.getKey(), digests.sha256());
                    } else if (!recorded.equals(digests.md5())) {
                        altered.put(file.getKey(), digests.sha256());
                    }
                }
            }
        }
        SystemFiles.texts()
                .forEach((path, text) ->
                        generated.put(path, Digest.of(text.getBytes(UTF_8)).hex()));
        List<Listed> components =
                List.of(new Listed(ofNode, "node", nodeVersion), new Listed(generated, "generated-files", "1"));
        layer.write(PATH, new String(Json.write(new ImageManifest(altered, components)), UTF_8));
    }

    private static boolean isPythonCache(Path file) {
        return file.toString().matches(".*/__pycache__/[^/]+\\.pyc");
    }
}
