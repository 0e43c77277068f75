package dev.behaviorlock.npm.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.manifest.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The install scripts of a tree, in npm's order, with the links to its commands. */
final class ScriptPlan {
    private static final String MODULES = "/node_modules/";
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_LINK_BYTES = 4095;

    /** @param shipped whether its target is in the tarball, and need not be made by a preinstall script */
    private record Link(String text, boolean shipped) {}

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
        for (String event : Manifest.RUN_EVENTS) {
            if (event.equals("install") && linksLate() && (hasScript() || !observed)) {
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
            links().forEach((path, link) -> {
                if (link.shipped()) {
                    inputs.add(Input.symlink(path, link.text()));
                }
            });
        }
        return inputs;
    }

    /**
     * npm links commands after the preinstall scripts, which therefore cannot run one, and can make one's file. It also
     * replaces what a tarball has in a link's place, which an input cannot do.
     */
    private boolean linksLate() {
        return ordered.stream()
                        .map(TreePackage::manifest)
                        .anyMatch(manifest ->
                                manifest.installScripts().containsKey("preinstall") || manifest.occupiesLinks())
                && !links().isEmpty();
    }

    boolean hasScript() {
        return ordered.stream()
                .anyMatch(owner -> !owner.manifest().installScripts().isEmpty());
    }

    private PlannedStep linkStep(Toolchain toolchain) {
        List<String> command = new ArrayList<>(List.of(
                Tools.require(toolchain, "node").path(),
                "-e",
                Resources.text(ScriptPlan.class.getResourceAsStream("link-bins.cjs"))));
        links().forEach((path, link) -> command.addAll(List.of(path, link.text())));
        // No preload, because a preinstall script could have rewritten it.
        Step step = Step.builder()
                .command(command)
                .environment(Map.of("NODE_OPTIONS", ""))
                .build();
        return new PlannedStep(subject, "link", "link commands", false, step);
    }

    /** Returns each link that Linux can hold by its path. The first package to claim a name has it, even in vain. */
    private Map<String, Link> links() {
        Map<String, Link> links = new LinkedHashMap<>();
        for (TreePackage owner : ordered) {
            String directory = TreeWorkload.directory(owner);
            String bin = directory.substring(0, directory.lastIndexOf(MODULES)) + MODULES + ".bin/";
            Set<String> shipped = owner.manifest().shippedBins().keySet();
            owner.manifest().bins().forEach((name, file) -> {
                String text = "../" + TreeWorkload.installedName(owner) + "/" + file;
                if (name.getBytes(UTF_8).length <= MAX_NAME_BYTES && text.getBytes(UTF_8).length <= MAX_LINK_BYTES) {
                    links.putIfAbsent(bin + name, new Link(text, shipped.contains(name)));
                }
            });
        }
        return links;
    }

    private static int depth(TreePackage installed) {
        return installed.location().split(MODULES, -1).length;
    }
}
