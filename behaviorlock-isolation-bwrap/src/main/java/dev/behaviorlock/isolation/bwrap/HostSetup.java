package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFacts;
import dev.behaviorlock.isolation.support.Tracer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What this machine has to make a sandbox with. Finding it starts no sandbox and loads no native code.
 *
 * @param droppedUser the user that a helper becomes because the caller is root, or 0 if it stays the caller
 */
record HostSetup(
        Architecture architecture,
        Path bwrap,
        Path strace,
        Path perl,
        NodeInstallation node,
        Toolchain toolchain,
        int droppedUser) {

    static Architecture requireSupportedSystem() {
        String system = System.getProperty("os.name");
        if (!"Linux".equals(system)) {
            throw new SetupException(
                    "bubblewrap needs Linux, and this is " + system,
                    Remedies.DOCKER + ", or run in a Linux virtual machine or WSL 2");
        }
        String processor = System.getProperty("os.arch");
        return Architecture.named(processor)
                .orElseThrow(() -> new SetupException(
                        "there are no guards for the processor " + processor, "run on x86_64 or aarch64"));
    }

    /** Each argument is the path that the user chose for that program, if any. */
    static HostSetup find(@Nullable String chosenBwrap, @Nullable String chosenStrace, @Nullable String chosenNode) {
        Architecture architecture = requireSupportedSystem();
        // Whoever lacks one mostly lacks the other, so one command installs both.
        Path bwrap = Programs.required("bwrap", chosenBwrap, "bubblewrap strace");
        Path strace = Programs.required("strace", chosenStrace, "strace");
        Path perl = systemProgram("perl", "perl");
        Path shell = systemProgram("sh", "dash");
        Optional<Path> nodeCommand =
                chosenNode == null ? Programs.findNode() : Optional.of(Programs.required("node", chosenNode, "nodejs"));
        try {
            Process bwrapAnswer =
                    Programs.command(bwrap.toString(), "--version").start();
            Process straceAnswer = Programs.command(strace.toString(), "-V").start();
            NodeInstallation node =
                    nodeCommand.isEmpty() ? NodeInstallation.NONE : NodeInstallation.behind(nodeCommand.get());
            String bwrapVersion = Programs.requireVersion("bubblewrap", Programs.output(bwrapAnswer), "0.6");
            String straceVersion = Programs.requireVersion("strace", Programs.output(straceAnswer), Tracer.OLDEST);
            Map<String, Tool> tools = new HashMap<>(node.tools());
            tools.put("sh", new Tool(shell.toRealPath().toString(), ""));
            List<String> searchPath = new ArrayList<>(List.of("/usr/local/bin", "/usr/bin", "/bin"));
            if (!node.mounts().isEmpty()) {
                searchPath.add(0, NodeInstallation.PREFIX + "/bin");
            }
            String libc = ProcessStatus.read(Path.of("/proc/self/maps")).contains("/ld-musl-") ? "musl" : "glibc";
            Toolchain toolchain = new SystemFacts(libc, tools, "strace " + straceVersion)
                    .toolchain()
                    .backend(BubblewrapRunner.ID)
                    .backendVersion(bwrapVersion)
                    .architecture(architecture.machine())
                    .searchPath(searchPath)
                    .build();
            return new HostSetup(architecture, bwrap, strace, perl, node, toolchain, ProcessStatus.droppedUser());
        } catch (IOException | JsonException e) {
            throw new SetupException("a program could not be examined: " + e.getMessage(), "repair or reinstall it");
        }
    }

    boolean isRoot() {
        return droppedUser != 0;
    }

    boolean canSizeTmpfs() {
        return Programs.isAtLeast(toolchain.backendVersion(), "0.7");
    }

    /** These also run inside the sandbox, where only the system's directories are. */
    private static Path systemProgram(String name, String systemPackage) {
        return Programs.find(name, Programs.SYSTEM, List.of()).orElseThrow(() -> Programs.missing(name, systemPackage));
    }
}
