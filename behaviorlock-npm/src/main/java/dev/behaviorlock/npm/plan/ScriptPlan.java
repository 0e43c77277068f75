package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.engine.resource.Resources;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.manifest.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The install scripts of a tree, in npm's order, with the links to its commands. */
final class ScriptPlan {
    private static final String MODULES = "/node_modules/";

    private final String subject;
    private final List<TreePackage> ordered;

    ScriptPlan(InstalledTree tree) {
        subject = tree.subjectPackage().name();
        ordered = tree.packages().values().stream()
                .sorted(Comparator.comparingInt(ScriptPlan::depth)
                        .thenComparing(TreePackage::location, EnglishOrder::compare))
                .toList();
    }

    List<PlannedStep> steps(Toolchain toolchain, boolean observed) {
        List<PlannedStep> steps = new ArrayList<>();
        for (String event : Manifest.INSTALL_EVENTS) {
            if (event.equals("install") && linksLate()) {
                steps.add(linkStep(toolchain));
            }
            for (TreePackage owner : ordered) {
                String command = owner.manifest().installScripts().get(event);
                if (command != null) {
                    Step step = Step.builder()
                            .environment(new ScriptEnvironment(toolchain).of(owner, event, command))
                            .command(List.of(Tools.require(toolchain, "sh").path(), "-c", command))
                            .directory(TreeWorkload.directory(owner))
                            .build();
                    steps.add(new PlannedStep(owner.name(), event, command, observed, step));
                }
            }
        }
        return steps;
    }

    /** Returns the links that exist from the start. */
    List<Input> inputs() {
        List<Input> inputs = new ArrayList<>();
        if (!linksLate()) {
            links(Manifest::shippedBins).forEach((link, text) -> inputs.add(Input.symlink(link, text)));
        }
        return inputs;
    }

    /** npm links commands after the preinstall scripts, which therefore cannot run one, and can make one's file. */
    private boolean linksLate() {
        return ordered.stream()
                        .anyMatch(owner -> owner.manifest().installScripts().containsKey("preinstall"))
                && !links(Manifest::bins).isEmpty();
    }

    private PlannedStep linkStep(Toolchain toolchain) {
        List<String> command = new ArrayList<>(List.of(
                Tools.require(toolchain, "node").path(),
                "-e",
                Resources.text(ScriptPlan.class.getResourceAsStream("link-bins.cjs"))));
        links(Manifest::bins).forEach((link, text) -> command.addAll(List.of(link, text)));
        // No preload, because a preinstall script could have rewritten it.
        Step step = Step.builder()
                .command(command)
                .environment(Map.of("NODE_OPTIONS", ""))
                .build();
        return new PlannedStep(subject, "link", "link commands", false, step);
    }

    /** Returns the text of each link by its path. The first package to claim a name has it. */
    private Map<String, String> links(Function<Manifest, Map<String, String>> bins) {
        Map<String, String> links = new LinkedHashMap<>();
        for (TreePackage owner : ordered) {
            String directory = TreeWorkload.directory(owner);
            String bin = directory.substring(0, directory.lastIndexOf(MODULES)) + MODULES + ".bin/";
            bins.apply(owner.manifest())
                    .forEach((name, file) ->
                            links.putIfAbsent(bin + name, "../" + TreeWorkload.installedName(owner) + "/" + file));
        }
        return links;
    }

    private static int depth(TreePackage installed) {
        return installed.location().split(MODULES, -1).length;
    }
}
