package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.behavior.Processes.Planned;
import dev.behaviorlock.trace.fold.Folder.Target;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.syntax.CallOutcome;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The behaviors that the packages of a tree declare. */
final class DeclaredBehaviors {
    private static final String BUNDLED = "bundled";

    private DeclaredBehaviors() {}

    static void record(Run run, List<Planned> plans) {
        for (InstalledPackage installed : run.capture.packages()) {
            if (PhaseDefinition.observesScripts(run.capture.phase())) {
                for (Map.Entry<String, String> script : installed.scripts().entrySet()) {
                    script(run, installed, script.getKey(), script.getValue(), plans);
                }
            }
            ActingStep step = new ActingStep(installed.name(), "", "", installed.version(), true);
            for (Map.Entry<String, String> source : installed.externalSources().entrySet()) {
                declare(
                        run,
                        step,
                        new Act(BehaviorType.PACKAGE_SOURCE, "depend"),
                        source.getKey(),
                        List.of(source.getValue()));
            }
            installed
                    .disputedEntries()
                    .forEach((entry, how) ->
                            declare(run, step, new Act(BehaviorType.PACKAGE_ENTRY, "differ"), entry, List.of(how)));
            for (String command : installed.bins().keySet()) {
                declare(run, step, new Act(BehaviorType.PACKAGE_BIN, "provide"), command, List.of());
            }
            for (Map.Entry<String, String> field :
                    installed.metadataMismatches().entrySet()) {
                List<String> difference = List.of(run.folder.script(field.getValue(), step));
                declare(run, step, new Act(BehaviorType.PACKAGE_METADATA, "differ"), field.getKey(), difference);
            }
        }
    }

    private static void script(Run run, InstalledPackage installed, String event, String command, List<Planned> plans) {
        Planned started = null;
        for (Planned plan : plans) {
            if (plan.record.directory().equals(installed.directory())
                    && plan.record.script().equals(event)) {
                started = plan;
            }
        }
        ActingStep step = new ActingStep(installed.name(), event, "", installed.version(), true);
        run.ledger
                        .add(
                                step,
                                "",
                                started == null || started.root == null ? 0 : started.root.pid,
                                new Act(BehaviorType.PACKAGE_SCRIPT, event),
                                new Target(command, run.folder.script(command, step), Set.of()),
                                bundler(run, installed),
                                started == null ? null : started.start)
                        .happened(CallOutcome.SUCCESS, null)
                        .trait("implicit", installed.implicitGyp() && event.equals("install"))
                        .signal =
                Signal.DECLARED;
    }

    /** A bundled package names itself, so its script must not pass for that of the package whose name it took. */
    private static List<String> bundler(Run run, InstalledPackage installed) {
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

    private static void declare(Run run, ActingStep step, Act act, String target, List<String> arguments) {
        PendingBehavior entry = run.ledger.add(step, "", 0, act, new Target(target, target, Set.of()), arguments, null);
        entry.happened(CallOutcome.SUCCESS, null).signal = Signal.DECLARED;
    }
}
