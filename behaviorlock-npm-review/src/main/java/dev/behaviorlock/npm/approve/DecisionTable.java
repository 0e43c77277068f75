package dev.behaviorlock.npm.approve;

import dev.behaviorlock.npm.syntax.SettingsFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The part of a settings file in which a package manager looks up whether a package's scripts may run. */
interface DecisionTable {
    SettingsFile file();

    /** Returns each key with {@code "true"}, {@code "false"} or any other text, such as the placeholder that pnpm writes. */
    Map<String, String> entries();

    /** Writes the wanted entries, and removes the obsolete ones. */
    void replace(List<String> obsolete, Map<String, Boolean> wanted);

    /**
     * A mapping, as npm, Yarn and newer releases of pnpm have.
     *
     * @param field empty where the values are booleans; for Yarn, the member of each value that is one
     */
    record Mapping(SettingsFile file, List<String> section, List<String> field) implements DecisionTable {
        private List<String> path(String key, List<String> below) {
            return Stream.of(section, List.of(key), below).flatMap(List::stream).toList();
        }

        @Override
        public Map<String, String> entries() {
            Map<String, String> entries = new LinkedHashMap<>();
            for (String key : file.keys(section)) {
                entries.put(key, file.scalar(path(key, field)).toLowerCase(Locale.ROOT));
            }
            entries.values().removeIf(value -> !field.isEmpty() && value.isEmpty());
            return entries;
        }

        @Override
        public void replace(List<String> obsolete, Map<String, Boolean> wanted) {
            // An obsolete key is renamed where that is possible, so that the entry keeps its place and its comment.
            Deque<String> reusable = new ArrayDeque<>();
            for (String key : obsolete) {
                if (field.isEmpty() || file.keys(path(key, List.of())).size() == 1) {
                    reusable.add(key);
                } else {
                    file.remove(path(key, field));
                }
            }
            wanted.forEach((key, approves) -> {
                if (!file.keys(section).contains(key) && !reusable.isEmpty()) {
                    file.rename(path(reusable.remove(), List.of()), key);
                }
                file.set(path(key, field), approves.toString());
            });
            reusable.forEach(key -> file.remove(path(key, List.of())));
        }
    }

    /**
     * Two lists, as bun and older releases of pnpm have.
     *
     * @param approved the path of the list of approvals, or none if everything runs that is not denied
     */
    record Lists(SettingsFile file, List<String> approved, List<String> denied) implements DecisionTable {
        @Override
        public Map<String, String> entries() {
            Map<String, String> entries = new LinkedHashMap<>();
            file.items(denied).forEach(key -> entries.put(key, "false"));
            if (!approved.isEmpty()) {
                file.items(approved).forEach(key -> entries.put(key, "true"));
            }
            return entries;
        }

        @Override
        public void replace(List<String> obsolete, Map<String, Boolean> wanted) {
            for (List<String> list : approved.isEmpty() ? List.of(denied) : List.of(approved, denied)) {
                List<String> keys = wanted.keySet().stream()
                        .filter(key -> Objects.equals(wanted.get(key), list.equals(approved)))
                        .toList();
                keys.forEach(key -> file.addItem(list, key));
                Stream.concat(obsolete.stream(), wanted.keySet().stream())
                        .filter(key -> !keys.contains(key))
                        .forEach(key -> file.removeItem(list, key));
            }
            // It is this list that keeps a script from running. The other only tells a denial from a missing decision.
            if (!approved.isEmpty() && !file.has(approved)) {
                file.set(approved, "[]");
            }
        }
    }
}
