package dev.behaviorlock.isolation.vm.guest;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.isolation.support.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The distribution's kernel, unpacked in a directory and installed nowhere. */
final class KernelPackage {
    /** The packages that lead to Debian's and to Ubuntu's kernel for virtual machines. */
    private static final List<String> NAMES = List.of("linux-image-cloud-amd64", "linux-image-virtual");

    private static final Pattern PART = Pattern.compile("\\s*Depends: (linux-(?:image|binary|modules)-\\S+)");

    private final BuildTools tools;
    private final Path root;
    private final String release;

    /** Unpacks these packages in an empty directory. Without any, it downloads them from the sources that apt has. */
    KernelPackage(Path directory, List<Path> packages) throws IOException, InterruptedException {
        tools = new BuildTools(directory, Map.of());
        root = Files.createDirectory(directory.resolve("kernel"));
        for (Path file : packages.isEmpty() ? download(tools, directory) : packages) {
            tools.run("dpkg-deb", "--extract", file.toAbsolutePath().toString(), root.toString());
        }
        if (!Files.exists(root.resolve("lib"))) {
            Files.createSymbolicLink(root.resolve("lib"), Path.of("usr/lib"));
        }
        List<Path> releases = Files.isDirectory(root.resolve("lib/modules"))
                ? Directories.list(root.resolve("lib/modules"))
                : List.of();
        release = releases.size() == 1 ? FileNames.name(releases.get(0)) : "";
        if (!Files.isRegularFile(image())) {
            throw new SetupException(
                    "the packages do not hold one kernel with its modules",
                    "give --kernel a linux-image package, and its linux-modules package if it has one");
        }
        tools.run("depmod", "--basedir", root.toString(), release);
    }

    private static List<Path> download(BuildTools tools, Path directory) throws InterruptedException {
        try {
            for (String name : NAMES) {
                List<String> parts = parts(tools, name);
                for (String part : parts) {
                    tools.run("apt-get", "download", part);
                }
                if (!parts.isEmpty()) {
                    return Directories.list(directory).stream()
                            .filter(file -> file.toString().endsWith(".deb"))
                            .toList();
                }
            }
            throw new IOException("apt knows none of " + NAMES);
        } catch (IOException | SetupException e) {
            throw new SetupException(
                    "the kernel cannot be downloaded: " + e.getMessage(),
                    "run 'sudo apt-get update', or give the kernel's .deb file with --kernel");
        }
    }

    /** Returns the packages of the kernel and its modules that a package leads to. */
    private static List<String> parts(BuildTools tools, String name) throws IOException, InterruptedException {
        List<String> parts = new ArrayList<>();
        if (tools.run("apt-cache", "pkgnames", name).contains(name)) {
            for (String line : tools.run("apt-cache", "depends", name)) {
                Matcher part = PART.matcher(line);
                if (part.matches()) {
                    parts.add(part.group(1));
                    parts.addAll(parts(tools, part.group(1)));
                }
            }
        }
        return parts;
    }

    /** Returns what {@code uname -r} will print. */
    String release() {
        return release;
    }

    Path image() {
        return root.resolve("boot/vmlinuz-" + release);
    }

    /** Returns the files of these modules and of those that they need, in the order to load them. */
    List<Path> modules(List<String> names) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of("--dirname", root.toString(), "--set-version", release));
        arguments.addAll(List.of("--config", "/dev/null", "--show-depends", "--all"));
        arguments.addAll(names);
        // A module that is built into the kernel has another word in front.
        return tools.run("modprobe", arguments.toArray(String[]::new)).stream()
                .filter(line -> line.startsWith("insmod "))
                .map(line ->
                        line.substring(line.lastIndexOf("/lib/modules/") + 1).strip())
                .distinct()
                .map(root::resolve)
                .toList();
    }
}
