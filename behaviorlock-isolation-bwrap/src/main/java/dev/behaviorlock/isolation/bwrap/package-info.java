/**
 * The backend {@code bwrap}: bubblewrap's namespaces under strace, verified from the host before a workload starts.
 *
 * <pre>
 * launcher      drops root, dies with the JVM
 *   strace      writes to a pipe of the JVM; in a pid namespace of its own where the host allows one
 *     bwrap     in the run's cgroups
 *       pid 1   says ready, waits for its plan, starts each step behind the seccomp filter
 * </pre>
 *
 * <p>Between ready and the plan, the JVM checks the namespaces and their owners through JNA, and the user,
 * capabilities, tracer, descriptors, mounts and cgroups; then it places the inputs. The probe also tries the guards
 * from inside. The helpers are short Perl programs without modules, because they need raw system calls and must start
 * in a few milliseconds. A run makes no file on the host. A killed JVM leaves empty cgroups, which systemd or the next
 * run removes.
 *
 * <p>The workload is {@code runner}, with the home {@code /home/runner}. It sees {@code /usr}, five devices, a minimal
 * {@code /etc} whose time zone is UTC, and {@code /dev/shm} when {@code /tmp} is granted. A Node outside the system's
 * directories appears at {@code /opt/node} with its headers, its libraries and npm, and nothing else of its prefix.
 *
 * <p>Memory is limited by the first of these that can be had:
 *
 * <ul>
 *   <li>A cgroup under the caller's own: Where the caller may write to that. Under cgroup v2 it must also be the root
 *       cgroup.
 *   <li>A cgroup in a delegated scope, {@code behaviorlock-*.scope}, one for each run: Under systemd with cgroup v2:
 *       for root, and for a user whose own systemd answers on the session's bus, as in a login session. It is not asked
 *       for when {@code memory.max}, {@code memory.high} or {@code cpu.max} limits the caller, since the run would
 *       escape that limit.
 *   <li>The watchdog: Everywhere. Most containers get it, and so does a system service that is not root.
 * </ul>
 *
 * <p>Under the watchdog {@code memfd_create} and System V IPC are refused, since it cannot count them. Under Ubuntu
 * 24.04's AppArmor rule only bubblewrap may use a user namespace, so strace then stays in the host's pid namespace.
 */
@NullMarked
package dev.behaviorlock.isolation.bwrap;

import org.jspecify.annotations.NullMarked;
