package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.evidence.json.Json;
import dev.behaviorlock.evidence.json.JsonValue;
import dev.behaviorlock.isolation.docker.engine.Engine;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Makes a runner image from this host's files. The same files give the same image id. */
public final class ImageBuilder {
    /** Names the components of the files that the builder added and that no package manager knows, and the
     * files that the host has changed since their package installed them. */
    static final String MANIFEST = "/usr/share/behaviorlock/components.json";

    private static final String SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin";

    /** Where a Node goes that lives outside /usr, perhaps in a home directory. */
    private static final Path MOVED_NODE = Path.of("/opt/node");

    private static final List<String> HOST_GENERATED =
            List.of("/etc/ld.so.cache", "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt");

    private final Layer layer = new Layer();
    private final boolean tools;
    private final boolean compilers;
    private final Path node;
    private final Path hostPrefix;
    private final Path prefix;

    private ImageBuilder(boolean tools, boolean compilers) throws IOException, InterruptedException {
        this.tools = tools;
        this.compilers = compilers;
        node = HostTools.node();
        hostPrefix = node.resolve("../..").normalize();
        prefix = node.startsWith("/usr") ? hostPrefix : MOVED_NODE;
    }

    /** Builds the image unless the tag already names the same one, and returns its id. */
    public static String build(Engine engine, String tag, boolean tools, boolean compilers)
            throws InterruptedException {
        Optional<Image> before = Image.find(engine, Image.checkedTag(tag));
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IsolationException(
                    "a runner image is made from the files of a Linux host; use an image of your own");
        }
        try {
            ImageBuilder builder = new ImageBuilder(tools, compilers);
            builder.collect();
            builder.load(engine, tag, before);
        } catch (IOException e) {
            throw new IsolationException("the runner image cannot be made from this host's files: " + e, e);
        }
        return Image.resolve(engine, tag).id();
    }

    private void collect() throws IOException, InterruptedException {
        for (Path needed : List.of(HostTools.required("strace"), HostTools.required("perl"))) {
            layer.add(needed);
        }
        for (String path : List.of("/etc/os-release", "/etc/ld.so.cache")) {
            layer.add(Path.of(path));
        }
        for (String merged : List.of("/bin", "/sbin", "/lib", "/lib64")) {
            if (Files.isSymbolicLink(Path.of(merged))) {
                layer.link(Path.of(merged), Files.readSymbolicLink(Path.of(merged)));
                layer.directory(Path.of(merged).toRealPath().toString());
            }
        }
        if (tools) {
            addListed("tools.txt");
        }
        if (compilers) {
            addListed("compilers.txt");
        }
        addNode();
        Accounts.writeTo(layer);
        Set<Path> binaries = new TreeSet<>();
        for (Path file : layer.sources().values()) {
            if (isBinary(file)) {
                binaries.add(file);
            }
        }
        for (Path library : HostTools.libraries(binaries)) {
            if (!prefix.equals(hostPrefix) && library.normalize().startsWith(hostPrefix)) {
                layer.place(library.toRealPath(), moved(library.normalize()));
            } else {
                layer.add(library);
            }
        }
    }

    private void addNode() throws IOException {
        layer.place(node, moved(node));
        // Debian's own Node keeps parts of itself, and npm, under share.
        List<String> parts = new ArrayList<>(List.of("share/nodejs/cjs-module-lexer", "share/nodejs/undici"));
        parts.addAll(List.of("share/nodejs/acorn", "share/nodejs/acorn-walk", "share/nodejs/minimatch"));
        if (tools) {
            parts.addAll(List.of("lib/node_modules/npm", "share/nodejs", "bin/npm", "bin/npx"));
        }
        if (compilers) {
            parts.add("include/node");
        }
        for (String part : parts) {
            Path source = hostPrefix.resolve(part);
            if (Files.exists(source)) {
                layer.place(source, moved(source));
            }
        }
    }

    private Path moved(Path file) {
        return prefix.resolve(hostPrefix.relativize(file));
    }

    private void addListed(String list) throws IOException {
        for (String word : resource(list).replaceAll("#.*", "").strip().split("\\s+", -1)) {
            for (Path path : word.startsWith("/") ? matching(word) : HostTools.system(word)) {
                layer.add(path);
            }
        }
    }

    private static List<Path> matching(String pattern) throws IOException {
        List<Path> found = List.of(Path.of("/"));
        for (Path name : Path.of(pattern)) {
            List<Path> next = new ArrayList<>();
            for (Path directory : found) {
                if (Files.isDirectory(directory) && Files.isReadable(directory)) {
                    try (DirectoryStream<Path> matches = Files.newDirectoryStream(directory, name.toString())) {
                        matches.forEach(next::add);
                    }
                }
            }
            found = next;
        }
        return found;
    }

    private static boolean isBinary(Path file) throws IOException {
        if (!Files.isExecutable(file) && !file.getFileName().toString().contains(".so")) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(4), ISO_8859_1).equals("\177ELF");
        }
    }

    private String searchPath(Path nodePrefix) {
        String bin = nodePrefix
                .resolve(hostPrefix.relativize(node))
                .resolve("..")
                .normalize()
                .toString();
        return bin.matches("/usr(/local)?/bin") ? SEARCH_PATH : bin + ":" + SEARCH_PATH;
    }

    /** Returns what a probe of the image will say, so that cached observations are found without one. */
    private Map<String, Object> facts() throws IOException, InterruptedException {
        String said = HostTools.ask(
                Map.of("PATH", searchPath(hostPrefix)), List.of(node.toString(), "-e", resource("describe.js")));
        JsonValue host = Json.read(said.getBytes(UTF_8), "what " + node + " says of this host");
        Set<String> present = layer.sources().keySet();
        Map<String, Object> kept = new TreeMap<>();
        host.get("tools").members().forEach((name, tool) -> {
            Path path = Path.of(tool.get("path").asString());
            String inImage = (path.startsWith(hostPrefix) ? moved(path) : path).toString();
            if (present.contains(inImage)) {
                kept.put(name, Json.object("path", inImage, "version", tool.get("version")));
            }
        });
        writeManifest(host.get("tools").get("node").get("version").asString());
        return Json.object("tools", kept, "libc", host.get("libc"), "tracer", host.get("tracer"));
    }

    private void writeManifest(String nodeVersion) throws IOException {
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
            boolean isNode = source.equals(node) || source.startsWith(hostPrefix.resolve("include/node"));
            String recorded = packaged.get(file.getKey());
            if (recorded != null || isNode || generatedFiles.contains(source) || isPythonCache(source)) {
                try (InputStream in = Files.newInputStream(source)) {
                    Digests digests = Digests.of(in);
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
                        generated.put(path, Digests.of(text.getBytes(UTF_8)).sha256()));
        List<Object> components = List.of(
                Json.object("name", "node", "version", nodeVersion, "files", ofNode),
                Json.object("name", "generated-files", "version", "1", "files", generated));
        layer.write(
                MANIFEST,
                new String(Json.write(Json.object("components", components, "alteredOnHost", altered)), UTF_8));
    }

    private static boolean isPythonCache(Path file) {
        return file.toString().matches(".*/__pycache__/[^/]+\\.pyc");
    }

    private void load(Engine engine, String tag, Optional<Image> before) throws IOException, InterruptedException {
        String facts = new String(Json.canonical(facts()), UTF_8);
        // The archive is streamed, so the layer is read twice: its length and digest come before it.
        MessageDigest digest = Digests.algorithm("SHA-256");
        long layerBytes = layer.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        String layerId = "sha256:" + HexFormat.of().formatHex(digest.digest());
        byte[] settings = Json.canonical(Json.object(
                "architecture",
                System.getProperty("os.arch").replace("aarch64", "arm64"),
                "os",
                "linux",
                "created",
                "1970-01-01T00:00:00Z",
                "rootfs",
                Json.object("type", "layers", "diff_ids", List.of(layerId)),
                "config",
                Json.object(
                        "User", SystemFiles.WORKLOAD_ID + ":" + SystemFiles.WORKLOAD_ID,
                        "Env", List.of("PATH=" + searchPath(prefix)),
                        "Cmd", List.of(moved(node).toString()),
                        "Labels", Map.of(Image.FACTS, facts, Accounts.LABEL, Accounts.version()))));
        String id = "sha256:" + Digests.of(settings).sha256();
        if (before.filter(image -> image.id().equals(id)).isPresent()) {
            return;
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        byte[] manifest = Json.canonical(
                List.of(Map.of("Config", "config.json", "RepoTags", List.of(tag), "Layers", List.of("layer.tar"))));
        engine.load(padded(settings.length) + padded(manifest.length) + padded(layerBytes) + 1024, out -> {
            TarArchiveOutputStream tar = new TarArchiveOutputStream(out);
            member(tar, "config.json", settings.length, to -> to.write(settings));
            member(tar, "manifest.json", manifest.length, to -> to.write(manifest));
            member(tar, "layer.tar", layerBytes, layer::writeTo);
            tar.finish();
        });
    }

    private static void member(TarArchiveOutputStream tar, String name, long size, Engine.Body body)
            throws IOException {
        tar.putArchiveEntry(Layer.header(name, TarConstants.LF_NORMAL, size));
        body.writeTo(tar);
        tar.closeArchiveEntry();
    }

    /** Returns the size of a tar member with its header. */
    private static long padded(long bytes) {
        return 512 + (bytes + 511) / 512 * 512;
    }

    /** Returns the script that says, as JSON, which tools are on the PATH. */
    public static String describer() {
        return resource("describe.js");
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(ImageBuilder.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
