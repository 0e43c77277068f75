package dev.behaviorlock.npm.lockfile;

import java.util.Set;

/**
 * pnpm 12 ignores a whole lockfile in which one field is missing or has another type, and chooses every version anew.
 * So such a field is reported like one that is not known.
 */
final class PnpmTypes {
    private static final Set<String> FLAGS = Reading.names("""
            hasBin optional dev requiresBuild prepare patched autoInstallPeers excludeLinksFromLockfile
            injectWorkspacePackages dedupePeers
            """);
    private static final Set<String> MAPPINGS = Reading.names("""
            settings catalogs overrides time dependenciesMeta peerDependencies peerDependenciesMeta
            """);
    private static final Set<String> LISTS =
            Reading.names("os cpu transitivePeerDependencies ignoredOptionalDependencies");
    private static final Set<String> TEXTS =
            Reading.names("specifier deprecated publishDirectory packageExtensionsChecksum");

    private PnpmTypes() {}

    static void check(Reading reading, Node owner, Field mapping, String... required) {
        for (Field member : mapping.members()) {
            String key = member.key();
            if ((FLAGS.contains(key) && !member.toString().matches("(?i)true|false"))
                    || (MAPPINGS.contains(key) && !member.isMapping())
                    || (key.equals("engines") && member.isText())
                    || (LISTS.contains(key) && !member.isList())
                    || (TEXTS.contains(key) && !member.isText())) {
                reading.keep(UnfollowedField.Kind.UNKNOWN, owner, member);
            }
        }
        for (String key : required) {
            if (!mapping.has(key)) {
                reading.unfollowed.add(new UnfollowedField(
                        UnfollowedField.Kind.UNKNOWN,
                        new Node(owner.entry(), mapping.line()),
                        key,
                        "missing from " + mapping.key()));
            }
        }
    }
}
