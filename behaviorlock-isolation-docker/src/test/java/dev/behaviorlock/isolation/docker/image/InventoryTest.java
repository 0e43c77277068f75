package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InventoryTest {
    private static final String ID = "sha256:" + "a".repeat(64);

    private final Layer layer = new Layer();

    private ImageFiles files() throws IOException {
        ByteArrayOutputStream tar = new ByteArrayOutputStream();
        layer.writeTo(tar);
        return ImageFiles.read(new ByteArrayInputStream(tar.toByteArray()));
    }

    private Map<String, List<String>> inventory() throws IOException {
        return EngineJson.read(Inventory.of(files(), ID), "the SBOM", JsonNode.class)
                .get("components")
                .valueStream()
                .filter(component -> component.has("purl"))
                .collect(Collectors.toMap(
                        component -> component.get("purl").asText(),
                        component -> component
                                .get("components")
                                .valueStream()
                                .map(file -> file.get("name").asText())
                                .toList()));
    }

    @Test
    void aFileBelongsToTheNearestNpmPackage() throws IOException {
        layer.write("/l/node_modules/a/package.json", "{\"name\":\"a\",\"version\":\"1.0.0\"}");
        layer.write("/l/node_modules/a/node_modules/@s/b/package.json", "{\"name\":\"@s/b\",\"version\":\"2.0.0+x\"}");
        layer.write("/l/node_modules/a/z/package.json", "{\"type\":\"module\"}");
        assertEquals(
                Map.of(
                        "pkg:npm/a@1.0.0",
                        List.of("/l/node_modules/a/package.json", "/l/node_modules/a/z/package.json"),
                        "pkg:npm/%40s/b@2.0.0%2Bx",
                        List.of("/l/node_modules/a/node_modules/@s/b/package.json")),
                inventory());
        layer.write("/l/node_modules/a-b/index.js", "");
        assertThrows(IsolationException.class, this::inventory);
    }

    @Test
    void readsDpkgsDatabaseThroughAMergedUsr() throws IOException {
        layer.link(Path.of("/bin"), Path.of("usr/bin"));
        layer.write("/usr/bin/tool", "");
        layer.write("/etc/tool.conf", "");
        String empty = "d41d8cd98f00b204e9800998ecf8427e";
        String stanza = "Package: tool\nStatus: %s\nArchitecture: amd64\nVersion: 1:2~3\nConffiles:\n /etc/tool.conf ";
        layer.write("/var/lib/dpkg/status", stanza.formatted("install ok installed") + empty + "\n\n");
        layer.write("/var/lib/dpkg/info/tool:amd64.md5sums", empty + "  bin/tool\n");
        assertEquals(
                List.of("/etc/tool.conf", "/usr/bin/tool"),
                inventory().get("pkg:deb/debian/tool@1:2~3?arch=amd64&distro=debian-"));
        layer.write("/var/lib/dpkg/status", stanza.formatted("deinstall ok config-files") + empty + "\n\n");
        assertThrows(IsolationException.class, this::inventory);
    }

    @Test
    void aFileThatTheHostHadChangedIsMarkedAndALaterChangeFails() throws IOException {
        layer.write("/tool", "patched");
        layer.write(Dpkg.RECORDS + "tool", "Package: tool\nVersion: 1\n");
        layer.write(Dpkg.RECORDS + "tool" + Dpkg.SUMS, "0".repeat(32) + "  tool\n");
        String digest = Digest.of("patched".getBytes(UTF_8)).hex();
        layer.write(ImageManifest.PATH, "{\"alteredOnHost\": {\"/tool\": \"" + digest + "\"}}");
        assertTrue(new String(Inventory.of(files(), ID), UTF_8).contains("behaviorlock:altered-on-host"));
        layer.write("/tool", "patched again");
        assertThrows(IsolationException.class, this::inventory);
    }

    @Test
    void aLayerKeepsTheLinksOnTheWayToAFileAndLeavesOutPrivateFiles(@TempDir Path temporary) throws IOException {
        Path root = temporary.toRealPath();
        Path real = Files.createDirectory(root.resolve("real"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(
                Files.createFile(real.resolve("open")), PosixFilePermissions.fromString("rw-r--r--"));
        Files.setPosixFilePermissions(
                Files.createFile(real.resolve("private")), PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(root.resolve("relative"), Path.of("real/../real"));
        layer.add(Files.createSymbolicLink(root.resolve("absolute"), root.resolve("relative")));
        layer.add(root.resolve("absent"));
        assertEquals(Set.of(real + "/open"), files().files.keySet());
        assertEquals(real + "/open", files().resolve(root + "/absolute/open"));
    }
}
