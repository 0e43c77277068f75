package dev.behaviorlock.npm.lockfile;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a package installs: npm's {@code os}, {@code cpu} and {@code libc} lists, in which {@code !} negates. */
public record Platforms(List<String> os, List<String> cpu, List<String> libc) {
    public static final Platforms ANY = new Platforms(List.of(), List.of(), List.of());

    static Platforms of(Field entry) {
        return new Platforms(
                entry.get("os").texts(),
                entry.get("cpu").texts(),
                entry.get("libc").texts());
    }

    public boolean include(String hostOs, String hostCpu, String hostLibc) {
        return allows(os, hostOs) && allows(cpu, hostCpu) && allows(libc, hostLibc);
    }

    private static boolean allows(List<String> list, String value) {
        if (list.contains(value) || list.contains("any")) {
            return true;
        }
        return !list.contains("!" + value) && list.stream().allMatch(item -> item.startsWith("!"));
    }

    @Override
    public String toString() {
        return Stream.of(os, cpu, libc)
                .filter(list -> !list.isEmpty())
                .map(list -> String.join(" or ", list))
                .collect(Collectors.joining(", "));
    }
}
