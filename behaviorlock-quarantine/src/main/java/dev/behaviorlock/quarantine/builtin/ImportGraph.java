package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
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
final class ImportGraph extends BuiltIn {
    /** The version of the WebJar in the build. */
    private static final String PARSER_VERSION = "7.29.8";

    private static final Pattern MODULE = Pattern.compile("\\.(?:[cm]?[jt]s|[jt]sx)\\z");

    /** @param target a file, a module's name, or why the import is unresolved */
    private record Import(
            String specifier,
            long line,
            String kind,
            String resolution,
            @JsonField(omitIfEmpty = true) String target) {
        Import {
            requireOneOf(kind, "import", "require", "dynamic-import", "type");
            requireOneOf(resolution, "file", "builtin", "package", "unresolved", "computed");
        }

        Import withoutCause() {
            return resolution.equals("unresolved") ? new Import(specifier, line, kind, resolution, "") : this;
        }
    }

    private record ParsedFile(String file, List<Import> imports, Optional<String> error) {}

    private record Unresolved(String file, long line, String specifier, String cause) {}

    private record Computed(String file, long line) {}

    private record Details(
            String parser,
            List<ParsedFile> modules,
            List<List<String>> cycles,
            List<Unresolved> unresolved,
            List<Computed> computed) {}

    ImportGraph() {
        super(
                "import-graph/v1",
                Needs.TREE,
                analysisLimits()
                        .wallTime(Duration.ofMinutes(5))
                        .cpuTime(Duration.ofMinutes(10))
                        .memoryBytes(3L << 30)
                        .outputBytes(32L << 20));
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
        Map<String, String> scripts = scripts("import-graph.mjs", "import-scan.cjs", "import-resolve.mjs");
        scripts.put("babel-parser.cjs", library("babel__parser/" + PARSER_VERSION + "/lib/index.js"));
        scripts.put("files.json", new String(Json.canonical(Json.object("files", files, "modules", modules)), UTF_8));
        return read(Json.read(output(context, scripts, "import-graph.mjs"), "the sandbox's answer"), modules, files);
    }

    /** Holds the answer to the tree that the host knows, and finds the cycles itself. */
    static Outcome read(JsonValue answer, List<String> modules, Set<String> files) {
        List<ParsedFile> parsed =
                answer.items().stream().map(item -> item.to(ParsedFile.class)).toList();
        if (!parsed.stream().map(ParsedFile::file).toList().equals(modules)) {
            throw answer.error("must list exactly the tree's modules");
        }
        SortedMap<String, Set<String>> edges = new TreeMap<>();
        List<ParsedFile> shown = new ArrayList<>();
        List<Unresolved> unresolved = new ArrayList<>();
        List<Computed> computed = new ArrayList<>();
        List<Reason> errors = new ArrayList<>();
        for (ParsedFile module : parsed) {
            String file = module.file();
            module.error()
                    .ifPresent(message -> errors.add(Reason.failed(
                            "parse-error", "'" + file + "' does not parse, so its imports are unknown: " + message)));
            for (Import each : module.imports()) {
                if (each.resolution().equals("unresolved")) {
                    unresolved.add(new Unresolved(file, each.line(), each.specifier(), each.target()));
                } else if (each.resolution().equals("computed")) {
                    computed.add(new Computed(file, each.line()));
                } else if (each.resolution().equals("file") && !files.contains(each.target())) {
                    throw answer.error("must lead only to files of the tree");
                } else if (each.resolution().equals("file") && !each.kind().equals("type")) {
                    edges.computeIfAbsent(file, key -> new TreeSet<>()).add(each.target());
                }
            }
            shown.add(new ParsedFile(
                    file, module.imports().stream().map(Import::withoutCause).toList(), module.error()));
        }
        List<List<String>> cycles = Cycles.of(edges);
        return Outcome.builder()
                .reasons(listed(errors))
                .summary(modules.size() + " module(s), " + cycles.size() + " cycle(s), " + unresolved.size()
                        + " unresolved and " + computed.size() + " computed import(s)")
                .details(Json.members(
                        new Details("@babel/parser " + PARSER_VERSION, shown, cycles, unresolved, computed)))
                .build();
    }
}
