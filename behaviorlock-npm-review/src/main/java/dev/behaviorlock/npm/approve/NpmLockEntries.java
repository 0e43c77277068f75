package dev.behaviorlock.npm.approve;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.npm.lockfile.Format;
import dev.behaviorlock.npm.review.ProjectFiles;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What npm itself reads from its lockfile about approvals. A review trusts none of it, so the graph does not keep it. */
final class NpmLockEntries {
    private static final String MODULES = "node_modules/";

    private final Set<String> announced = new HashSet<>();
    private final Set<String> withoutAddress = new HashSet<>();

    /** Has no entries for any other format. */
    NpmLockEntries(Format format, ProjectFiles project) {
        if (format != Format.NPM) {
            return;
        }
        JsonValue document = Json.readLastKeyWins(Objects.requireNonNull(project.content()), project.label());
        document.get("packages").members().forEach((location, entry) -> {
            if (location.contains(MODULES) && entry.isObject()) {
                String name = text(entry, "name")
                        .orElse(location.substring(location.lastIndexOf(MODULES) + MODULES.length()));
                String id = name + "@" + text(entry, "version").orElse("");
                if (entry.find("hasInstallScript")
                        .filter(flag -> flag.isBoolean() && flag.asBoolean())
                        .isPresent()) {
                    announced.add(id);
                }
                if (text(entry, "resolved").isEmpty()) {
                    withoutAddress.add(id);
                }
            }
        });
    }

    private static Optional<String> text(JsonValue entry, String field) {
        return entry.find(field).filter(JsonValue::isString).map(JsonValue::asString);
    }

    /** Returns whether npm asks for a decision, which it does on the lockfile's word even if the tarball has no script. */
    boolean announcesScript(String id) {
        return announced.contains(id);
    }

    /** Returns whether a pin cannot match, since npm takes a package's version from its address. */
    boolean lacksAddress(String id) {
        return withoutAddress.contains(id);
    }
}
