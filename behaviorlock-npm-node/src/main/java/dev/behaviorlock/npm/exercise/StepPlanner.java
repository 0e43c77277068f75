package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.npm.exercise.DriverPlan.Load;
import dev.behaviorlock.npm.exercise.DriverPlan.Pass;
import dev.behaviorlock.trace.code.CodeListing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides from a code diff what the driver loads, calls and forces, in which steps. Those on the published files come first. */
final class StepPlanner {
    /** The budget of the steps that the account rests on, and of those that only add to it. */
    private static final int CHIEF = 24_000;

    private static final int FURTHER = 6_000;

    /** A large change gets more for each branch that could act, or it would be left open for its size alone. */
    private static final int PER_BRANCH = 30;

    private static final int MOST = 240_000;
    /** With no more rewritten files than this, a persona is tried on all, and not only on the files that ask. */
    private static final int FEW_FILES = 20;

    private final CodeListing listing;
    private final boolean isAimed;
    private final List<String> reached;
    private final List<Load> modules = new ArrayList<>();
    private final List<Load> commands = new ArrayList<>();
    private final List<Load> scripts = new ArrayList<>();

    /** @param isAimed whether it is an old version that is asked to explain some of the new one's acts */
    StepPlanner(CodeListing listing, boolean isAimed) {
        this.listing = listing;
        this.isAimed = isAimed;
        reached = withRole("reached");
        for (CodeListing.EntryPoint entry : listing.entryPoints()) {
            String path = entry.path();
            if (entry.kind().equals("command")) {
                commands.add(load(path, entry.name(), isJavaScript(path) ? "command" : "program"));
            } else if (entry.kind().equals("script")) {
                scripts.add(load(path, path, "script"));
            } else if (entry.kind().equals("module") && isLoadable(path)) {
                modules.add(load(path, path, modules.isEmpty() ? "main" : "module"));
            }
        }
    }

    List<DriverPlan> plans(List<Persona> personas) {
        List<DriverPlan> plans = new ArrayList<>();
        long acting =
                listing.branches().stream().filter(CodeListing.Branch::couldAct).count();
        int chief = (int) Math.min(MOST, CHIEF + PER_BRANCH * acting);
        boolean isNewPackage = listing.side().equals(CodeListing.ONLY);
        boolean isOld = listing.side().equals(CodeListing.OLD);
        String task = isNewPackage ? ExerciseStep.CALL : ExerciseStep.EVERYTHING;
        if (isNewPackage) {
            // What a new package does merely by being loaded weighs more than what it can be made to do.
            List<Load> entries = loads(Stream.empty(), modules, false);
            List<String> entryFiles = entries.stream().map(Load::file).toList();
            plans.add(new DriverPlan(ExerciseStep.LOAD, Pass.PUBLISHED, null, entries, List.of(), FURTHER));
            plans.add(new DriverPlan(ExerciseStep.LOAD, Pass.FORCED, null, entries, entryFiles, FURTHER));
        } else {
            // Whatever a function of the old version does unforced is nothing new, even if it was not exported.
            Pass first = isOld && !listing.copies().isEmpty() ? Pass.COPIES : Pass.PUBLISHED;
            plans.add(new DriverPlan(task, first, null, everything(), reached, isOld ? 2 * FURTHER : FURTHER));
        }
        if (isNewPackage
                || isAimed
                || listing.copies().size() > withRole("unreached").size()) {
            // The lifecycle phase has run the install scripts as published.
            List<Load> loads = new ArrayList<>(everything());
            scripts.stream().filter(script -> !reached.isEmpty()).forEach(loads::add);
            DriverPlan forced = new DriverPlan(task, Pass.FORCED, null, loads, reached, isOld ? 2 * FURTHER : chief);
            plans.addAll(isNewPackage ? withCommandsApart(forced) : List.of(forced));
        }
        if (!isOld && !listing.withAdditions().isEmpty()) {
            List<String> files = listing.withAdditions();
            plans.add(new DriverPlan(
                    ExerciseStep.ADDITIONS, Pass.FORCED, null, loads(files.stream(), List.of(), true), files, chief));
        }
        personas.stream()
                .filter(Persona::isForDriver)
                .flatMap(persona -> Stream.ofNullable(underPersona(persona, task)))
                // A finding names its first trigger, and an MCP tool's name says more than a forced call.
                .forEach(plan -> plans.add(plan.persona() == Persona.MCP ? 1 : plans.size(), plan));
        List<String> unreached = withRole("unreached");
        List<Load> unreachedLoads = Stream.concat(
                        unreached.stream(), changed("unreached").filter(path -> !isJavaScript(path)))
                .filter(this::isLoadable)
                .map(path -> load(path, path, "module"))
                .toList();
        plans.add(new DriverPlan(
                ExerciseStep.UNREACHED, Pass.FORCED, null, unreachedLoads, unreached, isOld ? FURTHER : chief));
        plans.removeIf(plan -> plan.loads().isEmpty());
        return plans;
    }

    /** Divides a new package's step in two, so that the process tree shows what a command asked for. */
    private List<DriverPlan> withCommandsApart(DriverPlan all) {
        Predicate<String> isOfCommand = listing.ofCommands()::contains;
        Predicate<Load> isStarted = load -> commands.contains(load) || isOfCommand.test(load.file());
        return List.of(
                all.narrowed(ExerciseStep.CALL, isStarted.negate(), isOfCommand.negate()),
                all.narrowed(ExerciseStep.COMMAND, isStarted, isOfCommand));
    }

    private @Nullable DriverPlan underPersona(Persona persona, String task) {
        Set<String> askers = persona.askers(listing);
        askers.removeIf(path -> !listing.file(path).isReached());
        if (askers.isEmpty() && !isAimed) {
            return null;
        }
        if (persona == Persona.MCP) {
            return new DriverPlan(task, Pass.COPIES, persona, commands, List.of(), FURTHER);
        }
        // Code that needs a page often goes no further without one, so there it is forced too.
        Pass pass = persona == Persona.BROWSER ? Pass.FORCED : Pass.COPIES;
        if (task.equals(ExerciseStep.CALL)) {
            Stream<String> builds = persona == Persona.BROWSER ? Persona.entries(listing, "browser") : Stream.empty();
            return new DriverPlan(
                    ExerciseStep.LOAD, Pass.COPIES, persona, loads(builds, modules, false), List.of(), FURTHER);
        }
        List<String> files = reached.stream()
                .filter(path -> reached.size() <= FEW_FILES || askers.contains(path))
                .toList();
        List<Load> loads = isAimed
                ? everything()
                : loads(Stream.concat(askers.stream(), files.stream()), List.of(), persona.isMachine());
        return new DriverPlan(task, pass, persona, loads, files, FURTHER);
    }

    private List<Load> everything() {
        return loads(Stream.concat(changed("reached"), reached.stream()), modules, true);
    }

    /** The main entry point comes first, so that the other files are loaded in the order that their package expects. */
    private List<Load> loads(Stream<String> files, List<Load> further, boolean withCommands) {
        Map<String, Load> loads = new LinkedHashMap<>();
        modules.stream().limit(1).forEach(main -> loads.put(main.file(), main));
        if (withCommands) {
            commands.forEach(command -> loads.putIfAbsent("command " + command.file(), command));
        }
        files.filter(path -> isLoadable(path) && !loads.containsKey("command " + path))
                .filter(path ->
                        scripts.stream().noneMatch(script -> script.file().equals(path)))
                .forEach(path -> loads.putIfAbsent(path, load(path, path, "module")));
        further.forEach(entry -> loads.putIfAbsent(entry.file(), entry));
        return List.copyOf(loads.values());
    }

    /** Returns the files that have a rewritten copy. */
    private List<String> withRole(String role) {
        return listing.copies().stream()
                .filter(path -> listing.file(path).role().equals(role))
                .toList();
    }

    private Stream<String> changed(String role) {
        return listing.files().stream()
                .filter(file -> file.isNewOrChanged() && file.role().equals(role))
                .map(CodeListing.ListedFile::path);
    }

    private boolean isJavaScript(String path) {
        return listing.file(path).kind().equals("javascript");
    }

    private boolean isLoadable(String path) {
        return !path.isEmpty() && (isJavaScript(path) || path.endsWith(".node"));
    }

    private Load load(String path, String name, String how) {
        return new Load(path, name, listing.file(path).format(), how);
    }
}
