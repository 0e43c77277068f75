package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.behavior.Processes.Planned;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.ActingStep;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The behaviors that one package of a tree declares. */
record DeclaredBehaviors(RunState run, List<Planned> plans, InstalledPackage installed) {
    private static final String BUNDLED = "bundled";

    void record() {
        if (PhaseDefinition.observesScripts(run.capture.phase())) {
            installed.scripts().forEach(this::script);
        }
        installed.externalSources().forEach((name, url) -> declare(BehaviorType.PACKAGE_SOURCE, "depend", name, url));
        installed.disputedEntries().forEach((entry, how) -> declare(BehaviorType.PACKAGE_ENTRY, "differ", entry, how));
        installed.bins().keySet().forEach(command -> declare(BehaviorType.PACKAGE_BIN, "provide", command));
        installed
                .metadataMismatches()
                .forEach((field, how) ->
                        declare(BehaviorType.PACKAGE_METADATA, "differ", field, run.targets.script(how, step(""))));
    }

    private ActingStep step(String script) {
        return new ActingStep(installed.name(), script, "", installed.version(), true);
    }

    private void script(String event, String command) {
        Planned started = null;
        for (Planned plan : plans) {
            if (plan.record.directory().equals(installed.directory())
                    && plan.record.script().equals(event)) {
                started = plan;
            }
        }
        Actor actor = new Actor(step(event), "", started == null || started.root == null ? 0 : started.root.pid);
        ActKind act = new ActKind(BehaviorType.PACKAGE_SCRIPT, event);
        Target target = new Target(command, run.targets.script(command, actor.step()), Set.of());
        run.ledger
                .reported(actor, act, target, bundler(), started == null ? null : started.start, Signal.DECLARED)
                .trait("implicit", installed.implicitGyp() && event.equals("install"));
    }

    /** A bundled package names itself, so its script must not pass for that of the package whose name it took. */
    private List<String> bundler() {
        if (!installed.origin().equals(BUNDLED)) {
            return List.of();
        }
        return run.capture.packages().stream()
                .filter(outer ->
                        !outer.origin().equals(BUNDLED) && installed.directory().startsWith(outer.directory() + "/"))
                .max(Comparator.comparingInt(outer -> outer.directory().length()))
                .map(outer -> List.of("bundled in " + outer.name()))
                .orElse(List.of());
    }

    private void declare(BehaviorType type, String operation, String target, String... arguments) {
        ActKind act = new ActKind(type, operation);
        run.ledger.reported(Actor.of(step("")), act, Target.plain(target), List.of(arguments), null, Signal.DECLARED);
    }
}
