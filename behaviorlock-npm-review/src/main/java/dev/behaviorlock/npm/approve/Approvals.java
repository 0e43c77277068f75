package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A project's decisions about install scripts, read as its package manager reads them.
 *
 * @param addresses for npm, the versions that it cannot tell from their tarballs' addresses; see {@link NpmLockEntries}
 * @param shared whether the lockfiles of other workspace members go by the same table
 * @param caveats what keeps the package manager from running exactly the approved scripts
 */
record Approvals(
        DecisionTable table,
        Dialect dialect,
        Map<String, List<String>> addresses,
        boolean shared,
        List<String> caveats) {
    /** How the entries for one package are weighed against each other. */
    enum Dialect {
        /** npm, and pnpm from 11. */
        DENIAL_WINS,
        /** pnpm 10 from 10.19. */
        APPROVAL_WINS,
        /** Yarn. */
        VERSION_WINS,
        /** bun, and pnpm before 10.19. */
        NAMES_ONLY,
        /** pnpm with {@code neverBuiltDependencies}. */
        DENIALS_ONLY
    }

    /** @param versions empty for every version */
    private record Line(String key, List<String> versions, String value) {}

    /** Leaves out the keys that are no name with exact versions, such as a git address. */
    private List<Line> lines(String name) {
        boolean yarn = dialect == Dialect.VERSION_WINS;
        List<Line> lines = new ArrayList<>();
        table.entries().forEach((key, value) -> {
            if (key.equals(name) || (dialect == Dialect.DENIAL_WINS && key.equals(name + "@*"))) {
                lines.add(new Line(key, List.of(), value));
            } else if (key.startsWith(name + "@") && hasPins()) {
                List<String> versions =
                        List.of(key.substring(name.length() + 1).strip().split(" *\\|\\| *", yarn ? 1 : -1));
                if (versions.stream().allMatch(Versions::isExact)) {
                    lines.add(new Line(key, versions, value));
                }
            }
        });
        return lines;
    }

    private boolean hasPins() {
        return dialect != Dialect.NAMES_ONLY && dialect != Dialect.DENIALS_ONLY;
    }

    Decision decision(String name, String version) {
        List<Line> byName =
                lines(name).stream().filter(line -> line.versions().isEmpty()).toList();
        boolean pinned = pins(name).contains(version);
        boolean versionDenied = versions(name, false).contains(version);
        List<String> own = addresses.get(name + "@" + version);
        if (own != null) {
            List<String> values = own.stream()
                    .map(address -> table.entries().getOrDefault(address, ""))
                    .toList();
            pinned = Set.copyOf(values).equals(Set.of("true"));
            // npm takes the denial of any version for the denial of one that it cannot tell.
            versionDenied = values.contains("false") || !versions(name, false).isEmpty();
        }
        boolean nameApproved = byName.stream().anyMatch(line -> line.value().equals("true"));
        boolean nameDenied = byName.stream().anyMatch(line -> line.value().equals("false"));
        boolean denied = switch (dialect) {
            case APPROVAL_WINS -> (nameDenied || versionDenied) && !nameApproved && !pinned;
            case VERSION_WINS -> versionDenied || (nameDenied && !pinned);
            default -> nameDenied || versionDenied;
        };
        if (denied) {
            return Decision.DENIED;
        }
        if (nameApproved || dialect == Dialect.DENIALS_ONLY) {
            return Decision.APPROVED_BY_NAME;
        }
        return pinned ? Decision.APPROVED : Decision.UNDECIDED;
    }

    /** A list of denials stops nothing without a list of approvals, and npm may not know a package by an unusual address. */
    Predicate<LockEntry> certainDenials() {
        boolean stops =
                !(table instanceof DecisionTable.Lists lists) || lists.file().has(lists.approved());
        return entry -> stops
                && entry.isFromRegistry()
                && !addresses.containsKey(entry.id())
                && decision(entry.name(), entry.version()) == Decision.DENIED;
    }

    /** Returns the versions of a package that are approved one by one, installed or not. */
    List<String> pins(String name) {
        return versions(name, true);
    }

    private List<String> versions(String name, boolean approved) {
        return lines(name).stream()
                .filter(line -> line.value().equals(String.valueOf(approved)))
                .flatMap(line -> line.versions().stream())
                .toList();
    }

    /**
     * Decides about some versions of a package, and keeps what was decided about its other installed versions.
     *
     * @param installed all its versions in the lockfile that have a script
     */
    void record(String name, List<String> versions, List<String> installed, boolean approve) {
        Map<String, Boolean> outcome = new LinkedHashMap<>();
        for (String version : installed) {
            if (versions.contains(version)) {
                outcome.put(version, approve);
            } else if (decision(name, version) != Decision.UNDECIDED) {
                outcome.put(version, decision(name, version).approves());
            }
        }
        Map<String, Boolean> wanted = new LinkedHashMap<>();
        if (versions.containsAll(installed) && (!approve || !hasPins())) {
            // A denial is meant for later versions too.
            wanted.put(name, approve);
        } else if (hasPins()) {
            outcome.forEach((version, approves) -> wanted.put(name + "@" + version, approves));
            versions(name, false).forEach(version -> wanted.putIfAbsent(name + "@" + version, false));
            // A version that still waits is compared with an old pin, and another lockfile may have the pinned one.
            if (shared || outcome.size() < installed.size()) {
                pins(name).forEach(version -> wanted.putIfAbsent(name + "@" + version, true));
            }
        } else {
            throw new BehaviorLockException("This package manager decides by name alone, and the project has " + name
                    + " " + String.join(" and ", installed) + ". Give the name without a version.");
        }
        outcome.forEach((version, approves) -> addresses
                .getOrDefault(name + "@" + version, List.of())
                .forEach(address -> wanted.put(address, approves)));
        table.replace(keysOf(name).filter(key -> !wanted.containsKey(key)).toList(), wanted);
        outcome.forEach((version, approves) -> requireObeyed(name, version, approves));
    }

    /** Returns the keys that a new decision replaces, with the addresses that were written beside earlier pins. */
    private Stream<String> keysOf(String name) {
        Predicate<String> isOfPin = key -> pins(name).stream()
                .anyMatch(pin ->
                        key.contains("/" + name + "/" + pin + "/") || key.endsWith("/" + name + "-" + pin + ".tgz"));
        Stream<String> urls = table.entries().keySet().stream().filter(key -> key.startsWith("http"));
        return Stream.concat(lines(name).stream().map(Line::key), urls.filter(isOfPin));
    }

    private void requireObeyed(String name, String version, boolean approves) {
        String id = name + "@" + version;
        if (decision(name, version).approves() != approves) {
            throw new BehaviorLockException("Nothing was recorded, because npm would not heed the pin of " + id + ". "
                    + (List.of().equals(addresses.get(id))
                            ? "It takes a version from the entry's \"resolved\", which the lockfile lacks. Turn"
                                    + " omit-lockfile-registry-resolved off, and write the lockfile again."
                            : "It cannot tell that version from a denied one. Decide about all versions of " + name
                                    + " at once."));
        }
    }
}
