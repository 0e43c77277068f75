package dev.behaviorlock.npm.approve;

import dev.behaviorlock.npm.edit.SettingsFile;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A mapping from {@code name} or {@code name@version} to a decision, as npm, pnpm and Yarn each have one. */
final class PinnedApprovals implements ApprovalStore {
    /**
     * @param versions empty for every version
     * @param approves null for anything but true and false, such as the placeholder that pnpm writes
     */
    private record Line(
            String key, List<String> versions, @Nullable Boolean approves) {}

    private final SettingsFile file;
    private final String section;
    private final boolean yarn;
    private final List<String> caveats;

    private PinnedApprovals(SettingsFile file, String section, boolean yarn, List<String> caveats) {
        this.file = file;
        this.section = section;
        this.yarn = yarn;
        this.caveats = caveats;
    }

    /** The values are booleans, and any denial wins. */
    static PinnedApprovals ofBooleans(SettingsFile file, String section, List<String> caveats) {
        return new PinnedApprovals(file, section, false, caveats);
    }

    /** The values are mappings of which {@code built} is one field, and a version's entry wins over its name's. */
    static PinnedApprovals ofYarn(SettingsFile manifest, List<String> caveats) {
        return new PinnedApprovals(manifest, "dependenciesMeta", true, caveats);
    }

    private List<String> valuePath(String key) {
        return yarn ? List.of(section, key, "built") : List.of(section, key);
    }

    /** Leaves out the keys that are no name with exact versions, such as a git address. */
    private List<Line> lines(String name) {
        List<Line> lines = new ArrayList<>();
        for (String key : file.keys(List.of(section))) {
            boolean everyVersion = key.equals(name) || (!yarn && key.equals(name + "@*"));
            if (!everyVersion && !key.startsWith(name + "@")) {
                continue;
            }
            List<String> versions = everyVersion
                    ? List.of()
                    : List.of(key.substring(name.length() + 1).strip().split(" *\\|\\| *", yarn ? 1 : -1));
            String value = file.scalar(valuePath(key)).toLowerCase(Locale.ROOT);
            boolean decided = value.equals("true") || value.equals("false");
            if (versions.stream().allMatch(Versions::isExact) && (decided || !yarn)) {
                lines.add(new Line(key, versions, decided ? Boolean.valueOf(value) : null));
            }
        }
        return lines;
    }

    @Override
    public Decision decision(String name, String version) {
        List<Line> lines = lines(name);
        Predicate<Line> exact = line -> line.versions().contains(version);
        Predicate<Line> byName = line -> line.versions().isEmpty();
        if (says(lines, exact, false) || (says(lines, byName, false) && !(yarn && says(lines, exact, true)))) {
            return Decision.DENIED;
        }
        if (says(lines, byName, true)) {
            return Decision.APPROVED_BY_NAME;
        }
        return says(lines, exact, true) ? Decision.APPROVED : Decision.UNDECIDED;
    }

    private static boolean says(List<Line> lines, Predicate<Line> which, boolean approves) {
        return lines.stream().filter(which).anyMatch(line -> Objects.equals(line.approves(), approves));
    }

    @Override
    public List<String> pins(String name) {
        return versions(name, true);
    }

    private List<String> versions(String name, boolean approved) {
        return lines(name).stream()
                .filter(line -> Objects.equals(line.approves(), approved))
                .flatMap(line -> line.versions().stream())
                .toList();
    }

    @Override
    public void record(String name, List<String> versions, List<String> installed, boolean approve) {
        Map<String, Boolean> wanted = new LinkedHashMap<>();
        if (!approve && versions.containsAll(installed)) {
            // A denial is meant for later versions too.
            wanted.put(name, false);
        } else {
            boolean waiting = false;
            for (String version : installed) {
                Decision before = decision(name, version);
                if (versions.contains(version) || before != Decision.UNDECIDED) {
                    wanted.put(name + "@" + version, versions.contains(version) ? approve : before.approves());
                } else {
                    waiting = true;
                }
            }
            versions(name, false).forEach(version -> wanted.putIfAbsent(name + "@" + version, false));
            if (waiting) {
                // A version that still waits is compared with an old pin.
                pins(name).forEach(version -> wanted.putIfAbsent(name + "@" + version, true));
            }
        }
        replace(lines(name).stream().map(Line::key).toList(), wanted);
    }

    private void replace(List<String> keys, Map<String, Boolean> wanted) {
        List<String> obsolete = new ArrayList<>(keys);
        obsolete.removeAll(wanted.keySet());
        wanted.forEach((key, approves) -> {
            Optional<String> reused =
                    obsolete.stream().filter(this::holdsOnlyTheDecision).findFirst();
            if (!file.has(section, key) && reused.isPresent()) {
                obsolete.remove(reused.get());
                file.rename(List.of(section, reused.get()), key);
            }
            file.set(valuePath(key), approves.toString());
        });
        obsolete.forEach(key -> file.remove(holdsOnlyTheDecision(key) ? List.of(section, key) : valuePath(key)));
    }

    private boolean holdsOnlyTheDecision(String key) {
        return !yarn || file.keys(List.of(section, key)).size() == 1;
    }

    @Override
    public SettingsFile file() {
        return file;
    }

    @Override
    public List<String> caveats() {
        return caveats;
    }

    @Override
    public boolean isRepeatedInLockfile() {
        return yarn;
    }
}
