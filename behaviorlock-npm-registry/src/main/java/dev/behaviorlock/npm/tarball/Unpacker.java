package dev.behaviorlock.npm.tarball;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Where the package managers other than npm put an entry of a tarball. {@link PackageFiles} has npm's rules. */
enum Unpacker {
    /** It takes some backslashes for slashes, follows {@code ..}, and writes a hard link as a file of the entry's own data. */
    PNPM("pnpm") {
        @Override
        @Nullable
        String path(TarReader.Entry entry) {
            String slashed = entry.path().replace('\\', '/');
            int top = slashed.indexOf('/') + 1;
            String name = (slashed.indexOf("./", top) < 0 ? entry.path() : slashed).substring(top);
            return entry.isFile() || entry.type() == '1' ? normalized(name) : null;
        }
    },

    /** It follows {@code ..} and makes both kinds of link. */
    YARN_CLASSIC("Yarn 1") {
        @Override
        @Nullable
        String path(TarReader.Entry entry) {
            return entry.isFile() || entry.isLink() ? belowTop(entry.path()) : null;
        }
    },

    /** It makes symbolic links, and drops a leading {@code ./} before it drops the top directory. */
    YARN_BERRY("Yarn 4") {
        @Override
        @Nullable
        String path(TarReader.Entry entry) {
            boolean taken = (entry.type() == '0' || entry.type() == '2')
                    && !entry.path().startsWith("/");
            String name = taken && !climbs(entry.path()) ? normalized(entry.path()) : null;
            return name == null ? null : belowTop(name);
        }
    },

    /** It takes a type that it does not know for a file. */
    BUN("bun") {
        @Override
        @Nullable
        String path(TarReader.Entry entry) {
            String name = entry.path().replaceFirst("^/+", "");
            boolean taken = "12346D".indexOf(entry.type()) < 0;
            return taken && !climbs(name.substring(name.indexOf('/') + 1)) ? belowTop(name) : null;
        }
    };

    private final String label;

    Unpacker(String label) {
        this.label = label;
    }

    /** Returns the entry's path in the package, or null when nothing is made of it. */
    abstract @Nullable String path(TarReader.Entry entry);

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

    private static @Nullable String belowTop(String name) {
        int slash = name.indexOf('/');
        return slash < 0 ? null : normalized(name.substring(slash + 1));
    }

    private static boolean climbs(String name) {
        return ("/" + name + "/").contains("/../");
    }

    /** Resolves a name within the package's directory, above which {@code ..} does not lead. */
    private static @Nullable String normalized(String name) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : name.split("/", -1)) {
            if (segment.equals("..")) {
                segments.pollLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return segments.isEmpty() ? null : String.join("/", segments);
    }
}
