package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.trace.code.CodeListing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides from a code diff what the driver loads and calls, in which steps. */
final class Aim {
    /** Changed functions come first. These bound what else is called, by count so that every run does the same. */
    private static final int MAX_UNITS = 6000;

    private static final int MAX_UNITS_OF_NEW_PACKAGE = 1500;
    private static final int MAX_UNITS_UNDER_PERSONA = 400;
    /** With no more changed functions than this, a persona is tried on all, and not only on the files that ask. */
    private static final int FEW_UNITS = 60;

    private final CodeListing listing;
    private final List<CodeListing.Unit> functions;
    private final List<DriverPlan.Load> modules = new ArrayList<>();
    private final List<DriverPlan.Load> commands = new ArrayList<>();

    /** @param ofNewer the new version's listing, whose functions have their namesakes in the old version called as early */
    Aim(CodeListing listing, CodeListing ofNewer) {
        Set<List<String>> calledInNewer = ofNewer.units().stream()
                .filter(unit -> !unit.name().isEmpty())
                .map(unit -> List.of(unit.path(), unit.name()))
                .collect(Collectors.toSet());
        this.listing = listing;
        functions = listing.units().stream()
                .filter(CodeListing.Unit::function)
                .map(unit -> calledInNewer.contains(List.of(unit.path(), unit.name())) ? unit.asRelated() : unit)
                .sorted(Comparator.comparing((CodeListing.Unit unit) -> !unit.isChanged())
                        .thenComparing(CodeListing.Unit::isUnrelated))
                .toList();
        for (CodeListing.EntryPoint entry : listing.entryPoints()) {
            if (entry.kind().equals("command")) {
                commands.add(new DriverPlan.Load(
                        entry.path(),
                        entry.name(),
                        listing.file(entry.path()).kind().equals("javascript") ? "command" : "program"));
            } else if (entry.kind().equals("module") && isLoadable(entry.path())) {
                modules.add(new DriverPlan.Load(entry.path(), entry.path(), modules.isEmpty() ? "main" : "module"));
            }
        }
    }

    List<DriverPlan> plans(List<Persona> personas) {
        List<DriverPlan> plans = new ArrayList<>();
        List<CodeListing.Unit> reached = functions.stream()
                .filter(unit -> listing.file(unit.path()).isReached())
                .toList();
        boolean alone = listing.side().equals(CodeListing.ONLY);
        List<CodeListing.Unit> units = first(reached, alone ? MAX_UNITS_OF_NEW_PACKAGE : MAX_UNITS);
        Stream<String> changed = listing.files().stream()
                .filter(file -> file.isNewOrChanged() && file.isReached())
                .map(CodeListing.ListedFile::path);
        List<DriverPlan.Load> everything = loads(Stream.concat(changed, paths(units)), modules, true);
        if (alone) {
            // What a new package does merely by being loaded weighs more than what it can be made to do.
            plans.add(new DriverPlan(ExerciseStep.LOAD, null, loads(Stream.empty(), modules, false), List.of()));
        }
        String task = alone ? ExerciseStep.CALL : ExerciseStep.EVERYTHING;
        Stream<CodeListing.Unit> ifLoaded = functions.stream()
                .filter(unit -> unit.isChanged() && !listing.file(unit.path()).isReached())
                .limit(MAX_UNITS_OF_NEW_PACKAGE);
        plans.add(new DriverPlan(
                task, null, everything, Stream.concat(units.stream(), ifLoaded).toList()));
        for (Persona persona : personas) {
            Set<String> askers = persona.askers(listing);
            askers.removeIf(path -> !listing.file(path).isReached());
            if (askers.isEmpty()) {
                continue;
            }
            if (persona == Persona.MCP) {
                // Its functions are counted, and are called only by the tools.
                plans.add(new DriverPlan(
                        task,
                        persona,
                        commands,
                        units.stream().filter(CodeListing.Unit::isChanged).toList()));
            } else if (alone) {
                Stream<String> builds =
                        persona == Persona.BROWSER ? Persona.entries(listing, "browser") : Stream.empty();
                plans.add(new DriverPlan(ExerciseStep.LOAD, persona, loads(builds, modules, false), List.of()));
            } else {
                plans.add(underPersona(persona, askers, reached));
            }
        }
        plans.add(unreached());
        plans.removeIf(plan -> plan.loads().isEmpty());
        return plans;
    }

    /** Returns the chief step without its calls. */
    List<DriverPlan> loadsAlone() {
        return plans(List.of()).stream()
                .filter(plan -> plan.task().equals(ExerciseStep.EVERYTHING))
                .map(plan -> new DriverPlan(plan.task(), null, plan.loads(), List.of()))
                .toList();
    }

    private DriverPlan underPersona(Persona persona, Set<String> askers, List<CodeListing.Unit> reached) {
        boolean old = listing.side().equals(CodeListing.OLD);
        boolean few =
                old || reached.stream().filter(CodeListing.Unit::isChanged).count() <= FEW_UNITS;
        List<CodeListing.Unit> units = first(
                reached.stream()
                        .filter(unit -> askers.contains(unit.path()) || (few && unit.isChanged()))
                        .toList(),
                old ? MAX_UNITS : MAX_UNITS_UNDER_PERSONA);
        return new DriverPlan(
                ExerciseStep.EVERYTHING,
                persona,
                loads(Stream.concat(askers.stream(), paths(units)), List.of(), persona.isMachine()),
                units);
    }

    /** A further build of code that is reached elsewhere has nothing to add. */
    private DriverPlan unreached() {
        Set<Integer> reachedGroups = listing.units().stream()
                .filter(unit -> listing.file(unit.path()).isReached())
                .map(CodeListing.Unit::group)
                .collect(Collectors.toSet());
        Set<String> worthLoading = Stream.of(
                        listing.units().stream()
                                .filter(unit -> unit.isChanged() && !reachedGroups.contains(unit.group()))
                                .map(CodeListing.Unit::path),
                        listing.capabilities().stream().map(CodeListing.Capability::path),
                        listing.gaps().keySet().stream(),
                        listing.files().stream()
                                .filter(file ->
                                        file.isNewOrChanged() && file.kind().equals("native"))
                                .map(CodeListing.ListedFile::path))
                .flatMap(paths -> paths)
                .filter(path -> listing.file(path).role().equals("unreached") && isLoadable(path))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return new DriverPlan(
                ExerciseStep.UNREACHED,
                null,
                worthLoading.stream().map(Aim::module).toList(),
                first(
                        functions.stream()
                                .filter(unit -> worthLoading.contains(unit.path()))
                                .toList(),
                        MAX_UNITS_OF_NEW_PACKAGE));
    }

    /** The main entry point comes first, so that the other files are loaded in the order that their package expects. */
    private List<DriverPlan.Load> loads(Stream<String> files, List<DriverPlan.Load> further, boolean withCommands) {
        Map<String, DriverPlan.Load> loads = new LinkedHashMap<>();
        modules.stream().limit(1).forEach(main -> loads.put(main.path(), main));
        if (withCommands) {
            commands.forEach(command -> loads.putIfAbsent("command " + command.path(), command));
        }
        files.filter(path -> isLoadable(path) && !loads.containsKey("command " + path))
                .forEach(path -> loads.putIfAbsent(path, module(path)));
        further.forEach(entry -> loads.putIfAbsent(entry.path(), entry));
        return List.copyOf(loads.values());
    }

    private boolean isLoadable(String path) {
        return !path.isEmpty() && (listing.file(path).kind().equals("javascript") || path.endsWith(".node"));
    }

    private static DriverPlan.Load module(String path) {
        return new DriverPlan.Load(path, path, "module");
    }

    private static Stream<String> paths(List<CodeListing.Unit> units) {
        return units.stream().map(CodeListing.Unit::path).distinct();
    }

    private static <T> List<T> first(List<T> items, int count) {
        return items.subList(0, Math.min(count, items.size()));
    }
}
