package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.npm.tree.PackagePaths;

/** Where the package managers other than npm put an entry of a tarball. {@link PackageFiles} has npm's rules. */
enum Unpacker {
    /** It takes some backslashes for slashes, follows {@code ..}, and writes a hard link as a file of the entry's own data. */
    PNPM("pnpm"),
    /** It follows {@code ..} and makes both kinds of link. */
    YARN_CLASSIC("Yarn 1"),
    /** It makes symbolic links, and drops a leading {@code ./} before it drops the top directory. */
    YARN_BERRY("Yarn 4"),
    /** It takes a type that it does not know for a file. */
    BUN("bun");

    private final String label;

    Unpacker(String label) {
        this.label = label;
    }

    /** Returns the entry's path in the package, which is empty when nothing is made of it. */
    String path(TarReader.Entry entry) {
        String name = entry.path();
        return switch (this) {
            case PNPM -> {
                String slashed = name.replace('\\', '/');
                int top = slashed.indexOf('/') + 1;
                String below = (slashed.indexOf("./", top) < 0 ? name : slashed).substring(top);
                yield entry.isFile() || entry.type() == '1' ? LinuxPaths.normalize(below) : "";
            }
            case YARN_CLASSIC -> entry.isFile() || entry.isLink() ? belowTop(name) : "";
            case YARN_BERRY -> {
                boolean taken = (entry.type() == '0' || entry.type() == '2') && !name.startsWith("/");
                yield taken && !PackagePaths.climbs(name) ? belowTop(LinuxPaths.normalize(name)) : "";
            }
            case BUN -> {
                String relative = name.replaceFirst("^/+", "");
                boolean taken = "12346D".indexOf(entry.type()) < 0;
                yield taken && !PackagePaths.climbs(relative.substring(relative.indexOf('/') + 1))
                        ? belowTop(relative)
                        : "";
            }
        };
    }

    String label() {
        return label;
    }

    /** Returns whether an entry is a plain file of one top directory, which spares asking each package manager. */
    static boolean allAgree(TarReader.Entry entry, String pathForNpm) {
        String name = entry.path();
        return entry.type() == '0'
                && name.substring(name.indexOf('/') + 1).equals(pathForNpm)
                && !name.startsWith(".")
                && name.indexOf('\\') < 0;
    }

    private static String belowTop(String name) {
        int slash = name.indexOf('/');
        return slash < 0 ? "" : LinuxPaths.normalize(name.substring(slash + 1));
    }
}
