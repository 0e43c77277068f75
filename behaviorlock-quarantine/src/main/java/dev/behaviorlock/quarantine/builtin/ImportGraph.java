package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.common.files.Resources;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The module graph of a JavaScript or TypeScript tree. Babel's parser reads the files, and none of them runs. */
final class ImportGraph implements Operation {
    /** The version of the WebJar in the build. */
    private static final String PARSER_VERSION = "7.29.8";

    private static final String PARSER = "META-INF/resources/webjars/babel__parser/" + PARSER_VERSION + "/lib/index.js";
    private static final Pattern MODULE = Pattern.compile("\\.(?:[cm]?[jt]s|[jt]sx)\\z");
    private static final Set<String> KINDS = Set.of("import", "require", "dynamic-import", "type");
    private static final Set<String> RESOLUTIONS = Set.of("file", "builtin", "package", "unresolved", "computed");

    @Override
    public String id() {
        return "import-graph/v1";
    }

    @Override
    public Needs needs() {
        return Needs.TREE;
    }

    @Override
    public Limits limits() {
        return BuiltIn.analysisLimits()
                .wallTime(Duration.ofMinutes(5))
                .cpuTime(Duration.ofMinutes(10))
                .memoryBytes(3L << 30)
                .outputBytes(32L << 20)
                .build();
    }

    @Override
    public Set<String> skippedDirectories() {
        return Set.of("node_modules");
    }

    @Override
    public Outcome run(OperationContext context) {
        Set<String> files = context.files().keySet();
        List<String> modules = files.stream().filter(MODULE.asPredicate()).toList();
        if (modules.isEmpty()) {
            throw OperationException.blocked("no-modules", "the tree has no JavaScript or TypeScript file");
        }
        Map<String, String> scripts = BuiltIn.scripts("import-graph.cjs", "import-scan.cjs", "import-resolve.cjs");
        scripts.put(
                "babel-parser.cjs",
                Resources.text(ImportGraph.class.getClassLoader().getResourceAsStream(PARSER)));
        scripts.put("files.json", new String(Json.canonical(Json.object("files", files, "modules", modules)), UTF_8));
        return read(
                Json.read(BuiltIn.output(context, scripts, "import-graph.cjs"), "the sandbox's answer"),
                modules,
                files);
    }

    /** Holds the answer to the tree that the host knows, and finds the cycles itself. */
    static Outcome read(JsonValue answer, List<String> modules, Set<String> files) {
        if (!answer.items().stream()
                .map(module -> module.get("file").asString())
                .toList()
                .equals(modules)) {
            throw answer.error("must list exactly the tree's modules");
        }
        Graph graph = new Graph(files);
        answer.items().forEach(graph::add);
        return graph.outcome();
    }

    private static final class Graph {
        private final Set<String> files;
        private final SortedMap<String, Set<String>> edges = new TreeMap<>();
        private final List<Map<String, Object>> modules = new ArrayList<>();
        private final List<Map<String, Object>> unresolved = new ArrayList<>();
        private final List<Map<String, Object>> computed = new ArrayList<>();
        private final List<Reason> errors = new ArrayList<>();

        Graph(Set<String> files) {
            this.files = files;
        }

        void add(JsonValue module) {
            String file = module.get("file").asString();
            Optional<String> error = module.find("error").map(JsonValue::asString);
            error.ifPresent(message -> errors.add(Reason.failed(
                    "parse-error", "'" + file + "' does not parse, so its imports are unknown: " + message)));
            List<Map<String, Object>> imports = module.get("imports").items().stream()
                    .map(item -> addImport(file, item))
                    .toList();
            modules.add(Json.object("file", file, "imports", imports, "error", error));
        }

        private Map<String, Object> addImport(String file, JsonValue item) {
            String specifier = item.get("specifier").asString();
            String kind = BuiltIn.oneOf(item.get("kind"), KINDS);
            String resolution = BuiltIn.oneOf(item.get("resolution"), RESOLUTIONS);
            String target = item.get("target").asString();
            long line = item.get("line").asLong();
            if (resolution.equals("file") && !files.contains(target)) {
                throw item.error("must lead to a file of the tree");
            }
            if (resolution.equals("file") && !kind.equals("type")) {
                edges.computeIfAbsent(file, key -> new TreeSet<>()).add(target);
            } else if (resolution.equals("unresolved")) {
                unresolved.add(Json.object("file", file, "line", line, "specifier", specifier, "cause", target));
            } else if (resolution.equals("computed")) {
                computed.add(Json.object("file", file, "line", line));
            }
            boolean resolved = !resolution.equals("unresolved") && !resolution.equals("computed");
            return Json.object(
                    "specifier",
                    specifier,
                    "line",
                    line,
                    "kind",
                    kind,
                    "resolution",
                    resolution,
                    "target",
                    resolved ? target : null);
        }

        Outcome outcome() {
            List<List<String>> cycles = Cycles.of(edges);
            return Outcome.builder()
                    .reasons(BuiltIn.listed(errors))
                    .summary(modules.size() + " module(s), " + cycles.size() + " cycle(s), " + unresolved.size()
                            + " unresolved and " + computed.size() + " computed import(s)")
                    .details(Json.object(
                            "parser", "@babel/parser " + PARSER_VERSION,
                            "modules", modules,
                            "cycles", cycles,
                            "unresolved", unresolved,
                            "computed", computed))
                    .build();
        }
    }
}
