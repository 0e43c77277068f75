/**
 * The parts of a traced run that do not depend on how its sandbox is made. A backend starts the {@link
 * dev.behaviorlock.isolation.support.Supervisor} under the {@link dev.behaviorlock.isolation.support.Tracer}, and hands
 * the streams to a {@link dev.behaviorlock.isolation.support.RunMonitor}, which gives the result.
 *
 * <p>The guards refuse the calls by which a workload could leave observation. All but the last two show in the trace.
 *
 * <ul>
 *   <li>{@code io_uring} and file handles fail with {@code ENOSYS}.
 *   <li>{@code seccomp}, {@code ptrace}, {@code process_vm_*}, {@code pidfd_getfd}, {@code bpf}, {@code
 *       perf_event_open}, {@code userfaultfd} and keyrings fail with {@code EPERM}.
 *   <li>{@code prctl(PR_SET_SECCOMP)}, {@code CLONE_UNTRACED}, a user namespace, a vsock socket, and a new process
 *       without that grant raise {@code SIGSYS}.
 *   <li>A 32-bit or x32 call kills the process.
 *   <li>Writing to {@code /proc} fails with {@code EROFS}.
 *   <li>{@code clone3} and calls newer than Linux 5.16 fail with {@code ENOSYS}, so programs use the older call.
 *   <li>Signalling pid 1, or setting another process's limits, fails with {@code EPERM}.
 * </ul>
 */
@NullMarked
package dev.behaviorlock.isolation.support;

import org.jspecify.annotations.NullMarked;
