package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.edit.SettingsFile;
import java.util.List;

/** bun's {@code trustedDependencies}: a list of names, which replaces bun's own list once it exists. */
record BunApprovals(SettingsFile file) implements ApprovalStore {
    private static final String LIST = "trustedDependencies";

    @Override
    public Decision decision(String name, String version) {
        return file.items(List.of(LIST)).contains(name) ? Decision.APPROVED_BY_NAME : Decision.UNDECIDED;
    }

    @Override
    public List<String> pins(String name) {
        return List.of();
    }

    @Override
    public void record(String name, List<String> versions, List<String> installed, boolean approve) {
        if (!versions.containsAll(installed)) {
            throw new BehaviorLockException("bun decides by name alone, and the project has " + name + " "
                    + String.join(" and ", installed) + ". Give the name without a version.");
        }
        if (approve) {
            file.addItem(List.of(LIST), name);
        } else if (file.has(LIST)) {
            file.remove(List.of(LIST, name));
        } else {
            file.set(List.of(LIST), "[]");
        }
    }

    @Override
    public List<String> caveats() {
        return List.of(
                file.has(LIST)
                        ? "bun approves a name, not a version: every later version runs too, and there is no pin to renew."
                        : "Until package.json has " + LIST + ", bun runs the scripts of a list of its own.");
    }

    @Override
    public boolean isRepeatedInLockfile() {
        return true;
    }
}
