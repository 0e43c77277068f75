package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.NamedConstant;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.trace.code.CodeListing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the sandbox can pose as. Each costs a process, so it is used only for code that asks its question. */
public enum Persona implements NamedConstant {
    /** The same machine, more than a year ahead. */
    LATER("date"),
    /** A machine that is not CI. */
    DEVELOPER("ci"),
    /** A developer's Mac. */
    DARWIN("platform"),
    /** A developer's Windows PC. */
    WIN32("platform"),
    /** A page in a browser, with a wallet. */
    BROWSER("browser"),
    /** An assistant that uses the package's commands as MCP servers. */
    MCP(ExerciseStep.MCP);

    /** The value of {@code NODE_OPTIONS} on a machine that is posed. */
    static final String PRELOADS =
            NodeInstrumentation.OPTIONS + " --require " + ExerciseDriver.DIRECTORY + "identity.cjs";

    private static final Pattern NAMES_CI = Pattern.compile("\\b(CI|GITHUB_ACTIONS)\\b");

    private final String question;

    Persona(String question) {
        this.question = question;
    }

    /** Returns those whose question some code of a listing asks. */
    public static List<Persona> askedIn(CodeListing listing) {
        return Arrays.stream(values())
                .filter(persona -> !persona.askers(listing).isEmpty())
                .toList();
    }

    /** Returns those that a package's install scripts ask for outside JavaScript: by its {@code os}, or in their commands. */
    static List<Persona> askedBy(Manifest manifest) {
        List<Persona> asked = new ArrayList<>();
        List<String> systems = manifest.platforms().os();
        if (!manifest.installScripts().isEmpty() && !Platforms.allows(systems, "linux")) {
            Stream.of(DARWIN, WIN32)
                    .filter(system -> Platforms.allows(systems, system.id()))
                    .forEach(asked::add);
        }
        if (manifest.installScripts().values().stream().anyMatch(NAMES_CI.asPredicate())) {
            asked.add(DEVELOPER);
        }
        return asked;
    }

    /** Returns the files that ask its question, without tests and examples. */
    Set<String> askers(CodeListing listing) {
        // Obfuscation hides what a file asks, so it gets every answer.
        Stream<String> asking = Stream.concat(
                listing.askers(question).stream(),
                listing.opaque().stream()
                        .filter(file -> file.kind().equals("obfuscated"))
                        .map(CodeListing.Opaque::path));
        Stream<String> paths = switch (this) {
            case BROWSER -> Stream.concat(entries(listing, "browser"), asking);
            // The sign that a package speaks MCP can be in any file, but only a command can be a server.
            case MCP -> listing.askers(question).isEmpty() ? Stream.empty() : entries(listing, "command");
            default -> asking;
        };
        return paths.filter(path -> listing.file(path).isCounted())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static Stream<String> entries(CodeListing listing, String kind) {
        return listing.entryPoints().stream()
                .filter(entry -> entry.kind().equals(kind))
                .map(CodeListing.EntryPoint::path);
    }

    /** Returns whether it is a kind of machine, on which install scripts run too. The others exist only in the driver. */
    boolean isMachine() {
        return this != BROWSER && this != MCP;
    }

    /** Returns whether the driver runs under it. A date or the lack of CI only decides a branch, and branches are forced. */
    boolean isForDriver() {
        return this != LATER && this != DEVELOPER;
    }

    /** Returns a step with the variables of this persona, and the preload that answers for it in every Node process. */
    public Step applyTo(Step step) {
        if (!isMachine()) {
            return step;
        }
        Map<String, String> variables = new HashMap<>(step.environment());
        variables.put("BEHAVIORLOCK_PERSONA", id());
        variables.put("NODE_OPTIONS", PRELOADS);
        if (this != LATER) {
            variables.putAll(Resources.table(Persona.class.getResourceAsStream("developer.properties")));
        }
        if (this == WIN32) {
            Resources.table(Persona.class.getResourceAsStream("windows.properties"))
                    .forEach((name, value) -> variables.put(name, value.replace("~", Workload.HOME)));
        }
        return step.toBuilder().environment(variables).build();
    }
}
