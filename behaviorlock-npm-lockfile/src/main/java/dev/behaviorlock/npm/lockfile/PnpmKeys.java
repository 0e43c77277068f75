package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;

/** How each version of {@code pnpm-lock.yaml} spells the key of a package, and a reference to one. */
enum PnpmKeys {
    /** {@code /name/1.0.0_peer@2.0.0} */
    VERSION_5,
    /** {@code /name@1.0.0(peer@2.0.0)} */
    VERSION_6,
    /** {@code name@1.0.0(peer@2.0.0)} */
    VERSION_9;

    static PnpmKeys of(ParsedValue version) {
        return switch (version.text().replaceFirst("\\.\\d+$", "")) {
            case "5" -> VERSION_5;
            case "6" -> VERSION_6;
            case "9" -> VERSION_9;
            default -> throw version.error("is " + version.text() + ", and only pnpm's versions 5, 6 and 9 are read");
        };
    }

    /** Returns the key that a dependency refers to: its own name with a version, or another whole key. */
    String referredTo(String name, String reference) {
        String plain = withoutSuffix(reference);
        if (this == VERSION_9) {
            return plain.matches("@.*|[^:(]*@.*") ? reference : name + "@" + reference;
        }
        boolean whole = plain.contains("/") || plain.startsWith("file:");
        return whole ? reference : "/" + name + (this == VERSION_5 ? "/" : "@") + reference;
    }

    /** Returns the name and version in a key. Before version 9 a key may begin with the host of a registry. */
    Selector split(ParsedValue entry) {
        String id = withoutSuffix(entry.key());
        if (this == VERSION_9) {
            return EntryOrigins.split(id, entry);
        }
        String rest = id.substring(id.indexOf('/') + 1);
        return EntryOrigins.split(this == VERSION_6 ? rest : rest.replaceFirst("/([^/_]*)(_[^/]*)?$", "@$1"), entry);
    }

    /** Removes the patch and the peers, as in {@code a@1(b@2(c@3))(d@4)}. */
    static String withoutSuffix(String key) {
        int end = key.length();
        int depth = 0;
        for (int at = key.length() - 1; at >= 0 && (depth > 0 || key.charAt(at) == ')'); at--) {
            if (key.charAt(at) == ')') {
                depth++;
            } else if (key.charAt(at) == '(' && --depth == 0) {
                end = at;
            }
        }
        return key.substring(0, end);
    }
}
