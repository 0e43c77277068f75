package dev.behaviorlock.api.isolation;

import java.util.Map;
import java.util.Optional;

/**
 * An isolation backend. Providers are found by {@link java.util.ServiceLoader}, so each has a public constructor without
 * arguments, which MUST be cheap and MUST NOT load native code. A backend MUST be thread-safe and MUST NOT print.
 * A later release adds only default methods.
 *
 * <h2>The trace, dialect 1</h2>
 *
 * The output of {@code strace -f -y -s 4096} in whole lines, each led by the id of the calling thread. Where the
 * tracer is in another pid namespace than the workload, {@code --pidns-translation} gives the ids that lead lines. It
 * MUST hold, for every process of every step, each call that names a path or a socket address, changes a file through a
 * descriptor, lists a directory, sends a datagram, creates, replaces or traces a process, or is refused by a guard, and
 * each process's end. It MAY hold other calls, and calls of the backend's own processes, whose creation it then shows.
 * {@code read}, {@code write} and their kin are not needed. Sleeps and shared mappings of files SHOULD be there, since
 * behaviors are made from them, and so SHOULD {@code epoll_create1}, by which the start of a Node worker is known. A
 * trace that reaches its limit ends with a whole line.
 *
 * <h2>The guards</h2>
 *
 * The ways out of observation are io_uring, a seccomp filter of the workload's own, {@code CLONE_UNTRACED}, {@code
 * ptrace}, writing to another process's memory, a new user namespace, and calls as another architecture. Each MUST fail
 * or end the process. The trace shows a refused call by strace's {@code (INJECTED)} or by {@code SIGSYS}; only {@code
 * clone3}, which hides its flags from a filter, a new user namespace and opening {@code /proc/PID/mem} MAY merely fail.
 */
public interface IsolatedRunner {
    /** Returns the id by which users choose this backend: lower-case letters, digits and dashes. */
    String id();

    /** Returns the rank in automatic selection, highest first. bubblewrap has 200 and Docker 100. */
    default int priority() {
        return 0;
    }

    /** Returns whether automatic selection passes over this backend, so that installing it changes nobody's runs. */
    default boolean isChosenOnlyByName() {
        return false;
    }

    /**
     * Returns a backend that uses the options, such as {@code image}. This one MUST stay as it is.
     *
     * @throws RequestRefusedException if it does not know an option, or a value is wrong
     */
    default IsolatedRunner configure(Map<String, String> options) {
        if (!options.isEmpty()) {
            throw new RequestRefusedException("the backend " + id() + " has no option " + options.keySet());
        }
        return this;
    }

    /**
     * Returns what {@link #probe()} would give as the toolchain, if that is known without starting a sandbox. It only
     * lets earlier observations be found, and never permits a run.
     */
    default Optional<Toolchain> toolchain() {
        return Optional.empty();
    }

    /**
     * Finds out whether this backend works here. It MUST start a real sandbox to say yes, and MUST give the cause and
     * the remedy to say no.
     *
     * @throws SecurityIncidentException if a sandbox started and a check of its isolation failed
     */
    Availability probe();

    /**
     * Runs the steps in one fresh sandbox. A backend
     *
     * <ul>
     *   <li>MUST refuse a request with a {@link Feature} that it does not know or offer, as {@link
     *       RunRequest#requireOffered} does. All else in a request it MUST honour or refuse;
     *   <li>MUST give the workload nothing of the host beyond the capabilities and its own read-only system files: no
     *       home directory, variable, descriptor, process or network, and an empty standard input;
     *   <li>MUST give it a root that is mounted read-only, and a network whose one interface is loopback, which is up;
     *   <li>MUST run it as a user that is not root and can gain no privilege;
     *   <li>MUST enforce every limit, and report one that ended the run or killed a process as the outcome;
     *   <li>MUST keep the tracer and the trace out of the workload's reach, refuse each way out of observation, and take
     *       pids and exit statuses from nothing that the workload can write;
     *   <li>MUST list among the {@linkplain RunResult#denials() denials} what a guard refused in the trace, a process that
     *       was refused for lack of the grant, and a destination that the gateway did not allow;
     *   <li>MUST end the run as {@link RunOutcome#TRACE_INCOMPLETE} when the trace's sink fails;
     *   <li>MUST name a mechanism in its enforcement report for every {@link Restriction} that it knows;
     *   <li>MUST send the workload's look-ups to a name server on its loopback, so that the trace shows their names
     *       even without a gateway;
     *   <li>MUST report a step whose command cannot be started with exit code 127, and go on to the next;
     *   <li>MUST end the run as {@link RunOutcome#CANCELLED} when the capabilities are revoked;
     *   <li>MUST leave no process, mount, cgroup, container or file when it returns or throws. After the JVM is killed
     *       no process may live on, and the next start MAY sweep the rest;
     *   <li>MUST NOT fall back to the host or to weaker isolation.
     * </ul>
     *
     * @throws RequestRefusedException if it does not offer a feature or cannot enforce a restriction
     * @throws IsolationUnavailableException if it cannot start a sandbox on this host
     * @throws SecurityIncidentException if a check of the sandbox's isolation failed
     * @throws InterruptedException if the thread was interrupted; the sandbox has then been stopped
     */
    RunResult run(RunRequest request) throws IsolationException, InterruptedException;
}
