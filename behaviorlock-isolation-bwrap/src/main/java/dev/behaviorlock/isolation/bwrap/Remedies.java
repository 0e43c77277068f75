package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFiles;
import java.nio.file.Files;
import java.nio.file.Path;

/** Turns what a failed start printed, and the host's settings, into advice. */
final class Remedies {
    static final String DOCKER = "use the docker backend";

    /** @param root the root of the host's file system */
    static SetupException explain(String printed, Path root) {
        String cause = printed.isBlank()
                ? "the sandbox did not start, and gave no reason"
                : "the sandbox did not start: " + printed;
        return new SetupException(cause, remedy(printed, root));
    }

    private static String remedy(String printed, Path root) {
        boolean refused = printed.contains("Permission denied")
                || printed.contains("not permitted")
                || printed.contains("namespace");
        boolean atSetUp = printed.contains("uid map") || printed.contains("loopback");
        if (atSetUp
                && setting(root, "kernel/apparmor_restrict_unprivileged_userns").equals("1")) {
            return "AppArmor keeps bubblewrap from using user namespaces, as on Ubuntu 24.04. Write 'abi <abi/4.0>,"
                    + " profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' to /etc/apparmor.d/bwrap and run"
                    + " 'sudo apparmor_parser -r /etc/apparmor.d/bwrap'; on a disposable machine, 'sudo sysctl -w"
                    + " kernel.apparmor_restrict_unprivileged_userns=0' also does";
        }
        boolean container = Files.exists(root.resolve(".dockerenv")) || Files.exists(root.resolve("run/.containerenv"));
        if (printed.contains("mount proc") || (refused && container)) {
            return "inside a container bubblewrap needs user namespaces and a fresh /proc. Run on the host, or start"
                    + " the container with '--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
                    + " --security-opt systempaths=unconfined --cap-add SYS_PTRACE'";
        }
        if (printed.contains("PTRACE_") || printed.contains("ptrace")) {
            return "strace must be able to trace its own children: do not run under another tracer, and set"
                    + " kernel.yama.ptrace_scope to 0 or 1";
        }
        if (setting(root, "kernel/unprivileged_userns_clone").equals("0")) {
            return "allow user namespaces with 'sudo sysctl -w kernel.unprivileged_userns_clone=1', or " + DOCKER;
        }
        if (setting(root, "user/max_user_namespaces").equals("0")) {
            return "allow user namespaces with 'sudo sysctl -w user.max_user_namespaces=16384', or " + DOCKER;
        }
        if (printed.contains("setgroups") || printed.contains("setres")) {
            return "root must be able to become user " + SystemFiles.WORKLOAD_ID + "; run as an ordinary user instead";
        }
        return "make 'bwrap --unshare-all --ro-bind / / --proc /proc true' work for an ordinary user, or " + DOCKER;
    }

    private static String setting(Path root, String name) {
        return ProcessStatus.readOrEmpty(root.resolve("proc/sys").resolve(name)).strip();
    }
}
