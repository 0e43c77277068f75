package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.syntax.ParsedValue;
import java.util.Set;

/**
 * pnpm 12 ignores a whole lockfile in which one field is missing or has another type, and chooses every version anew.
 * So such a field is reported like one that is not known.
 */
final class PnpmTypes {
    private static final Set<String> FLAGS = GraphBuilder.names("""
            hasBin optional dev requiresBuild prepare patched autoInstallPeers excludeLinksFromLockfile
            injectWorkspacePackages dedupePeers
            """);
    private static final Set<String> MAPPINGS = GraphBuilder.names("""
            settings catalogs overrides time dependenciesMeta peerDependencies peerDependenciesMeta
            """);
    private static final Set<String> LISTS =
            GraphBuilder.names("os cpu transitivePeerDependencies ignoredOptionalDependencies");
    private static final Set<String> TEXTS =
            GraphBuilder.names("specifier deprecated publishDirectory packageExtensionsChecksum");

    static void check(GraphBuilder graph, LockNode owner, ParsedValue mapping, String... required) {
        for (ParsedValue member : mapping.members()) {
            String key = member.key();
            if ((FLAGS.contains(key) && !member.toString().matches("(?i)true|false"))
                    || (MAPPINGS.contains(key) && !member.isMapping())
                    || (key.equals("engines") && member.isText())
                    || (LISTS.contains(key) && !member.isList())
                    || (TEXTS.contains(key) && !member.isText())) {
                graph.keepUnknown(owner, member);
            }
        }
        for (String key : required) {
            if (!mapping.has(key)) {
                graph.unfollowed.add(new UnfollowedField(
                        UnfollowedField.Kind.UNKNOWN,
                        new LockNode(owner.entry(), mapping.line()),
                        key,
                        "missing from " + mapping.key()));
            }
        }
    }
}
