/**
 * Runs a request in a container, which enforces each restriction as follows.
 *
 * <ul>
 *   <li>Files: Read-only image and {@code /proc}; a sized tmpfs for each scratch directory. Inputs and outputs travel
 *       over the container's standard streams. Only a granted read-only root is mounted from the host, and it is
 *       checked by device and inode.
 *   <li>Network: {@code none}. With a gateway, a second container joins that network and relays to the JVM.
 *   <li>Identity: The workload is uid 65532 with no capability, under {@code no_new_privs}.
 *   <li>Tracer: strace and two small helpers are root in the container, with only {@code SETUID}, {@code SETGID},
 *       {@code SYS_PTRACE} and {@code DAC_OVERRIDE}. The workload can see them, and can neither signal them nor open
 *       their descriptors.
 *   <li>Guards: The same seccomp filter and injected errors as under bubblewrap. They replace the engine's seccomp
 *       profile, which would fail calls before the tracer sees them.
 *   <li>Memory, processes, processor time: The container's cgroup. Scratch files and the tracer count toward the
 *       memory.
 * </ul>
 *
 * <p>Before the workload starts, the backend compares the container's namespaces, routes, capabilities, writable mounts
 * and cgroup limits with what it asked for. Podman cannot set a tmpfs's owner or its number of files, so there the
 * helpers also have {@code CHOWN}, and only the memory limit bounds the files. When the JVM dies its containers stop,
 * because their standard input closes, and the next start removes them.
 */
@NullMarked
package dev.behaviorlock.isolation.docker.sandbox;

import org.jspecify.annotations.NullMarked;
