package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.bwrap.BubblewrapRunner.Options;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Tracer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What this machine has to make a sandbox with. Finding it starts no sandbox and loads no native code. */
record HostSetup(
        Architecture architecture,
        Path bwrap,
        Path strace,
        Path perl,
        NodeInstallation node,
        Toolchain toolchain,
        boolean isRoot) {
    /** The workload's user and group in the sandbox, and on the host as well when the caller is root. */
    static final int WORKLOAD_ID = SystemFiles.WORKLOAD_ID;

    static Architecture requireSupportedSystem() throws Unusable {
        String system = System.getProperty("os.name");
        if (!"Linux".equals(system)) {
            throw new Unusable(
                    "bubblewrap needs Linux, and this is " + system,
                    Remedies.DOCKER + ", or run in a Linux virtual machine or WSL 2");
        }
        String processor = System.getProperty("os.arch");
        Optional<Architecture> architecture = Architecture.named(processor);
        if (architecture.isEmpty()) {
            throw new Unusable("there are no guards for the processor " + processor, "run on x86_64 or aarch64");
        }
        return architecture.get();
    }

    static HostSetup find(Options options) throws Unusable {
        Architecture architecture = requireSupportedSystem();
        Path bwrap = program(options, "bwrap", "bubblewrap");
        Path strace = program(options, "strace", "strace");
        Path perl = systemProgram("perl", "perl-base");
        Path shell = systemProgram("sh", "dash");
        Optional<Path> nodeCommand = options.values().containsKey("node")
                ? Optional.of(program(options, "node", "nodejs"))
                : Programs.findNode();
        try {
            Process bwrapAnswer =
                    Programs.command(bwrap.toString(), "--version").start();
            Process straceAnswer = Programs.command(strace.toString(), "-V").start();
            NodeInstallation node = nodeCommand.isEmpty() ? NodeInstallation.NONE : node(nodeCommand.get());
            String bwrapVersion = Programs.version(Programs.output(bwrapAnswer));
            String straceVersion = Programs.version(Programs.output(straceAnswer));
            requireVersion("bubblewrap", bwrapVersion, "0.6");
            requireVersion("strace", straceVersion, Tracer.OLDEST);
            Map<String, Tool> tools = new HashMap<>(node.tools());
            tools.put("sh", NodeInstallation.tool(shell.toRealPath().toString(), ""));
            List<String> searchPath = new ArrayList<>(List.of("/usr/local/bin", "/usr/bin", "/bin"));
            if (!node.mounts().isEmpty()) {
                searchPath.add(0, NodeInstallation.PREFIX + "/bin");
            }
            boolean musl = Files.readString(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)
                    .contains("/ld-musl-");
            Toolchain toolchain = Toolchain.builder()
                    .backend(BubblewrapRunner.ID)
                    .backendVersion(bwrapVersion)
                    .architecture(architecture.machine())
                    .libc(musl ? "musl" : "glibc")
                    .tracer("strace " + straceVersion)
                    .traceDialect(Tracer.DIALECT)
                    .searchPath(searchPath)
                    .tools(tools)
                    .build();
            boolean root = ProcessStatus.of(Path.of("/proc/self")).words("Uid").contains("0");
            return new HostSetup(architecture, bwrap, strace, perl, node, toolchain, root);
        } catch (IOException e) {
            throw new Unusable("a program could not be examined: " + e.getMessage(), "repair or reinstall it");
        }
    }

    /** Returns the user that a helper becomes, or 0 if it stays the caller. */
    int droppedUser() {
        return isRoot ? WORKLOAD_ID : 0;
    }

    boolean canSizeTmpfs() {
        return Programs.isAtLeast(toolchain.backendVersion(), "0.7");
    }

    private static NodeInstallation node(Path command) throws IOException {
        Path node = Programs.nodeBehind(command);
        Process answer = Programs.command(node.toString(), "--version").start();
        return NodeInstallation.at(node, Programs.version(Programs.output(answer)));
    }

    private static void requireVersion(String name, String version, String oldest) throws Unusable {
        if (!Programs.isAtLeast(version, oldest)) {
            throw new Unusable(
                    version.isEmpty() ? name + " did not give its version" : name + " " + version + " is too old",
                    "install " + name + " " + oldest + " or later");
        }
    }

    private static Path program(Options options, String name, String systemPackage) throws Unusable {
        String chosen = options.values().get(name);
        Optional<Path> found = chosen == null
                ? Programs.find(name, Programs.SYSTEM, Programs.searchPath())
                : Programs.executable(chosen);
        if (found.isEmpty() && chosen != null) {
            throw new Unusable(chosen + " is not a program", "correct the option '" + name + "'");
        }
        return present(found, name, systemPackage);
    }

    /** These also run inside the sandbox, where only the system's directories are. */
    private static Path systemProgram(String name, String systemPackage) throws Unusable {
        return present(Programs.find(name, Programs.SYSTEM, List.of()), name, systemPackage);
    }

    private static Path present(Optional<Path> found, String name, String systemPackage) throws Unusable {
        if (found.isEmpty()) {
            throw new Unusable(
                    name + " is not installed",
                    "install it, on Debian or Ubuntu with 'sudo apt-get install " + systemPackage + "'");
        }
        return found.get();
    }
}
