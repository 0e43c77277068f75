package dev.behaviorlock.npm.approve;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.lockfile.LockfileFormat;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.registry.Registry;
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

/**
 * What npm itself reads from its lockfile about approvals. A review trusts none of it, so the graph does not keep it.
 *
 * @param announced each {@code name@version} for which npm asks for a decision, which it does on the lockfile's word even if
 *     the tarball has no script
 * @param addresses by {@code name@version}, the addresses from which npm cannot tell the version, as on GitHub Packages. It then
 *     ignores a pin, and heeds the address itself as a key. The list is empty where the lockfile has none
 */
record NpmLockEntries(Set<String> announced, Map<String, List<String>> addresses) {
    private static final String MODULES = "node_modules/";

    /** An address that can be written between quotes as it is. */
    private static final Pattern PLAIN_ADDRESS = Pattern.compile("https?://[!#-\\[\\]-~]+");

    /** Has no entries for any other format. */
    NpmLockEntries(LockfileFormat format, ProjectFiles project) {
        this(new HashSet<>(), new HashMap<>());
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

        if (!address.replaceAll("(?i)%2f", "/").endsWith("/" + Registry.usualTarballPath(name, version))) {
            List<String> own = addresses.computeIfAbsent(id, key -> new ArrayList<>());
            if (PLAIN_ADDRESS.matcher(address).matches()) {
                own.add(address);
            }
        }
    }
}
