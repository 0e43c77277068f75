package dev.behaviorlock.npm.tree;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code os}, {@code cpu} and {@code libc} lists of a package. An empty list allows anything. */
public record Platforms(List<String> os, List<String> cpu, List<String> libc) {
    public static final Platforms ANY = new Platforms(List.of(), List.of(), List.of());

    public Platforms {
        os = List.copyOf(os);
        cpu = List.copyOf(cpu);
        libc = List.copyOf(libc);
    }

    /** Whether no list says anything. */
    public boolean isAny() {
        return os.isEmpty() && cpu.isEmpty() && libc.isEmpty();
    }

    /** Whether npm would install the package on Linux with this processor and C library. */
    public boolean allow(String machine, String cLibrary) {
        return allows(os, "linux") && allows(cpu, nodeArchitecture(machine)) && allows(libc, cLibrary);
    }

    /** Returns Node's {@code process.arch} for a processor as {@code uname -m} names it. */
    public static String nodeArchitecture(String machine) {
        return switch (machine) {
            case "x86_64", "amd64" -> "x64";
            case "aarch64" -> "arm64";
            case "i386", "i686" -> "ia32";
            case "ppc64le" -> "ppc64";
            case "loongarch64" -> "loong64";
            default -> machine.startsWith("armv") ? "arm" : machine;
        };
    }

    /** Returns the lists as part of a sentence. */
    public String describe() {
        return isAny()
                ? "every platform"
                : Stream.of(os, cpu, libc)
                        .filter(list -> !list.isEmpty())
                        .map(list -> String.join(" or ", list))
                        .collect(Collectors.joining(", "));
    }

    /** Whether one of the lists allows a system, a processor or a C library. */
    public static boolean allows(List<String> list, String value) {
        if (list.equals(List.of("any"))) {
            return true;
        }
        boolean onlyExclusions = list.stream().allMatch(entry -> entry.startsWith("!"));
        return !list.contains("!" + value) && (onlyExclusions || list.contains(value));
    }
}
