package dev.behaviorlock.isolation.support.image;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SystemFacts;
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

/** The files that a runner image takes from this host: Node, the tracer, Perl, and the tools that were asked for. */
public final class HostImage {
    private static final String SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin";

    /** Where a Node goes that lives outside /usr, perhaps in a home directory. */
    private static final Path MOVED_NODE = Path.of("/opt/node");

    private final Layer layer = new Layer();
    private final boolean tools;
    private final boolean compilers;
    private final Path node;
    private final Path hostPrefix;
    private final Path prefix;

    /** Finds the files. They are read when the layer is written. */
    public HostImage(boolean tools, boolean compilers) throws IOException {
        this.tools = tools;
        this.compilers = compilers;
        node = Programs.nodeBehind(Programs.findNode().orElseThrow(() -> Programs.missing("node", "nodejs")));
        hostPrefix = node.resolve("../..").normalize();
        prefix = node.startsWith("/usr") ? hostPrefix : MOVED_NODE;
        collect();
    }

    public Layer layer() {
        return layer;
    }

    /** Returns Node's binary on the host. */
    public Path node() {
        return node;
    }

    /** Returns the directory of Node's headers on the host. */
    public Path headers() {
        return hostPrefix.resolve("include/node");
    }

    /** Returns the image's {@code PATH}. */
    public String searchPath() {
        return searchPath(prefix);
    }

    /** Returns what a probe of the image will say, so that cached observations are found without one. */
    public SystemFacts facts() throws IOException {
        String said = Programs.ask(
                List.of(node.toString(), "-e", describer()),
                Map.of("PATH", searchPath(hostPrefix)),
                HostTools.PATIENCE);
        SystemFacts host = SystemFacts.read(said, "what " + node + " says of this host");
        Set<String> present = layer.sources().keySet();
        Map<String, Tool> kept = new TreeMap<>();
        host.tools().forEach((name, tool) -> {
            Path path = Path.of(tool.path());
            String inImage = (path.startsWith(hostPrefix) ? moved(path) : path).toString();
            if (present.contains(inImage)) {
                kept.put(name, new Tool(inImage, tool.version()));
            }
        });
        return new SystemFacts(host.libc(), kept, host.tracer());
    }

    /** Returns the script that prints the {@link SystemFacts} of the system on which it runs. */
    public static String describer() {
        return Resources.text(HostImage.class.getResourceAsStream("describe.js"));
    }

    /** Adds the sandbox's accounts, without the two files of its network, which a Docker engine writes itself. */
    public static void addAccounts(Layer layer) {
        SystemFiles.texts().forEach((path, text) -> {
            if (!path.equals("/etc/hosts") && !path.equals("/etc/resolv.conf")) {
                layer.write(path, text);
            }
        });
    }

    private void collect() throws IOException {
        layer.add(HostTools.required("strace", "strace"));
        layer.add(HostTools.required("perl", "perl"));
        layer.add(Path.of("/etc/os-release"));
        layer.add(Path.of("/etc/ld.so.cache"));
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
        addAccounts(layer);
        for (Path library : HostTools.libraries(layer)) {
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
        for (String word : Resources.words(HostImage.class.getResourceAsStream(list))) {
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
        String bin =
                String.valueOf(nodePrefix.resolve(hostPrefix.relativize(node)).getParent());
        return bin.matches("/usr(/local)?/bin") ? SEARCH_PATH : bin + ":" + SEARCH_PATH;
    }
}
