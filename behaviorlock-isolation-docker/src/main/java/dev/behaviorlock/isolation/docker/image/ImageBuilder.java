package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.Scripts;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Makes a runner image from this host's files. The same files give the same image id. */
public final class ImageBuilder {
    private static final String SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin";

    /** Where a Node goes that lives outside /usr, perhaps in a home directory. */
    private static final Path MOVED_NODE = Path.of("/opt/node");

    private final Layer layer = new Layer();
    private final boolean tools;
    private final boolean compilers;
    private final Path node;
    private final Path hostPrefix;
    private final Path prefix;

    private ImageBuilder(boolean tools, boolean compilers) throws IOException {
        this.tools = tools;
        this.compilers = compilers;
        node = HostTools.node();
        hostPrefix = node.resolve("../..").normalize();
        prefix = node.startsWith("/usr") ? hostPrefix : MOVED_NODE;
    }

    /** Builds the image unless the tag already names the same one, and returns its id. */
    public static String build(DockerEngine engine, String tag, boolean tools, boolean compilers)
            throws InterruptedException {
        // A wrong tag or a missing engine is told before the files are read.
        Image.checkedTag(tag);
        engine.version();
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IsolationException(
                    "a runner image is made from the files of a Linux host; use an image of your own");
        }
        try {
            ImageBuilder builder = new ImageBuilder(tools, compilers);
            builder.collect();
            ImageArchive archive = new ImageArchive(builder.layer, builder.settings());
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return archive.loadInto(engine, tag).id();
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new IsolationException("the runner image cannot be made from this host's files: " + e, e);
        }
    }

    private void collect() throws IOException {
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
        SandboxAccounts.writeTo(layer);
        Set<Path> binaries = new TreeSet<>();
        for (Path file : layer.sources().values()) {
            if ((Files.isExecutable(file) || file.getFileName().toString().contains(".so"))
                    && Programs.isBinary(file)) {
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

    private String searchPath(Path nodePrefix) {
        String bin = nodePrefix
                .resolve(hostPrefix.relativize(node))
                .resolve("..")
                .normalize()
                .toString();
        return bin.matches("/usr(/local)?/bin") ? SEARCH_PATH : bin + ":" + SEARCH_PATH;
    }

    /** Finishes the layer, and returns the image's settings. */
    private Map<String, Object> settings() throws IOException {
        String said = HostTools.ask(searchPath(hostPrefix), List.of(node.toString(), "-e", describer()));
        JsonNode host = EngineJson.read(said.getBytes(UTF_8), "what " + node + " says of this host");
        ImageManifest.writeTo(
                layer, node, hostPrefix.resolve("include/node"), EngineJson.text(host, "/tools/node/version"));
        return Map.of(
                "User", SystemFiles.WORKLOAD_ID + ":" + SystemFiles.WORKLOAD_ID,
                "Env", List.of("PATH=" + searchPath(prefix)),
                "Cmd", List.of(moved(node).toString()),
                "Labels",
                        Map.of(
                                Image.FACTS,
                                EngineJson.write(facts(host)),
                                SandboxAccounts.LABEL,
                                SandboxAccounts.version()));
    }

    /** Returns what a probe of the image will say, so that cached observations are found without one. */
    private Map<String, Object> facts(JsonNode host) {
        Set<String> present = layer.sources().keySet();
        Map<String, Object> kept = new TreeMap<>();
        for (Map.Entry<String, JsonNode> tool : host.path("tools").properties()) {
            Path path = Path.of(EngineJson.text(tool.getValue(), "/path"));
            String inImage = (path.startsWith(hostPrefix) ? moved(path) : path).toString();
            if (present.contains(inImage)) {
                kept.put(
                        tool.getKey(),
                        Map.of("path", inImage, "version", EngineJson.text(tool.getValue(), "/version")));
            }
        }
        return Map.of(
                "tools", kept, "libc", EngineJson.text(host, "/libc"), "tracer", EngineJson.text(host, "/tracer"));
    }

    /** Returns the script that says, as JSON, which tools are on the PATH. */
    public static String describer() {
        return resource("describe.js");
    }

    private static String resource(String name) {
        return Scripts.read(ImageBuilder.class.getResourceAsStream(name));
    }
}
