package dev.behaviorlock.npm.approve;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.lockfile.LockfileFormat;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.review.ProjectFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** What npm itself reads from its lockfile about approvals. A review trusts none of it, so the graph does not keep it. */
final class NpmLockEntries {
    private static final String MODULES = "node_modules/";

    /** An address that can be written between quotes as it is. */
    private static final Pattern PLAIN_ADDRESS = Pattern.compile("https?://[!#-\\[\\]-~]+");

    private final Set<String> announced = new HashSet<>();
    private final Map<String, List<String>> addresses = new HashMap<>();

    /** Has no entries for any other format. */
    NpmLockEntries(LockfileFormat format, ProjectFiles project) {
        if (format != LockfileFormat.NPM) {
            return;
        }
        byte[] text =
                TextFiles.decode(Objects.requireNonNull(project.content())).getBytes(StandardCharsets.UTF_8);
        NpmJson.object(NpmJson.parse(text, project.label()).get("packages")).forEach((location, entry) -> {
            if (location.contains(MODULES)) {
                Map<String, String> fields = NpmJson.stringFields(entry);
                String name = fields.getOrDefault(
                        "name", location.substring(location.lastIndexOf(MODULES) + MODULES.length()));
                add(name, fields.getOrDefault("version", ""), fields.getOrDefault("resolved", ""), entry);
            }
        });
    }

    private void add(String name, String version, String address, Object entry) {
        String id = name + "@" + version;
        if (NpmJson.isTrue(NpmJson.object(entry).get("hasInstallScript"))) {
            announced.add(id);
        }
        String file = name.substring(name.indexOf('/') + 1) + "-" + version + ".tgz";
        if (!address.replaceAll("(?i)%2f", "/").endsWith("/" + name + "/-/" + file)) {
            List<String> own = addresses.computeIfAbsent(id, key -> new ArrayList<>());
            if (PLAIN_ADDRESS.matcher(address).matches()) {
                own.add(address);
            }
        }
    }

    /** Returns whether npm asks for a decision, which it does on the lockfile's word even if the tarball has no script. */
    boolean announcesScript(String id) {
        return announced.contains(id);
    }

    /**
     * npm takes a package's version from its tarball's address, and ignores a pin where that is not of the usual form, as
     * on GitHub Packages. It then heeds the address itself as a key. Returns those addresses by {@code name@version}; the
     * list is empty where the lockfile has none.
     */
    Map<String, List<String>> addressesWithoutVersion() {
        return addresses;
    }
}
