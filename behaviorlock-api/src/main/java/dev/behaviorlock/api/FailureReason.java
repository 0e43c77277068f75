package dev.behaviorlock.api;

import dev.behaviorlock.api.value.IdForm;
import java.io.Serializable;
import java.util.Set;

/** Why a call or a package failed, for a program to decide by. The set is open. */
public record FailureReason(String id) implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final IdForm FORM = new IdForm("FailureReason", "[a-z][a-z0-9-]*");

    /** An argument, a file or a setting of the caller cannot be used: a range for a version, say, or a damaged lockfile. */
    public static final FailureReason BAD_INPUT = of("bad-input");

    /** The registry or artifact store did not answer, was busy, or answered with something else than was asked for. */
    public static final FailureReason REGISTRY_UNAVAILABLE = of("registry-unavailable");

    /** The registry or a proxy refused the credentials, or its certificate is not trusted. */
    public static final FailureReason ACCESS_DENIED = of("access-denied");

    /** The registry or artifact store has no such package or version. */
    public static final FailureReason NOT_FOUND = of("not-found");

    /** Asking the registry is forbidden, and the cache lacks what is needed. */
    public static final FailureReason NOT_CACHED = of("not-cached");

    /** A tarball does not have the digest that the lockfile or the metadata gives, or there is none to check. */
    public static final FailureReason WRONG_DIGEST = of("wrong-digest");

    /** A tarball or its manifest is malformed, or too large to observe. */
    public static final FailureReason BAD_PACKAGE = of("bad-package");

    /** npm finds no tree for a package's dependencies. */
    public static final FailureReason UNRESOLVABLE = of("unresolvable");

    /** The policy forbids the run. */
    public static final FailureReason BLOCKED = of("blocked");

    /** No backend on this host can isolate the run as it was asked for. */
    public static final FailureReason NO_ISOLATION = of("no-isolation");

    /** A check of the isolation itself failed. */
    public static final FailureReason SECURITY_INCIDENT = of("security-incident");

    /** A sandbox did not start, or a limit or a fault cut its run short. */
    public static final FailureReason INCOMPLETE_RUN = of("incomplete-run");

    /** This machine could not keep our working files, as when its disk is full. */
    public static final FailureReason HOST_FAILURE = of("host-failure");

    /** A stored profile, review or bundle failed its verification. */
    public static final FailureReason BAD_EVIDENCE = of("bad-evidence");

    /** A rule that the caller added threw an exception, which is the cause. */
    public static final FailureReason RULE_FAILED = of("rule-failed");

    /** A library on the class path is older than BehaviorLock needs. */
    public static final FailureReason OLD_LIBRARY = of("old-library");

    /** The calling thread was interrupted, or the instance was closed under the call. */
    public static final FailureReason CANCELLED = of("cancelled");

    /** A call reached its time budget, or was told to stop, before this was done. */
    public static final FailureReason OUT_OF_TIME = of("out-of-time");

    /** A fault in BehaviorLock itself. */
    public static final FailureReason INTERNAL = of("internal");

    private static final Set<FailureReason> RETRYABLE =
            Set.of(REGISTRY_UNAVAILABLE, INCOMPLETE_RUN, HOST_FAILURE, CANCELLED, OUT_OF_TIME);

    public FailureReason {
        FORM.require(id);
    }

    /** Returns the value with this id, which must match {@code [a-z][a-z0-9-]*}. */
    public static FailureReason of(String id) {
        return new FailureReason(id);
    }

    /** Returns whether the same call may succeed later with nothing changed by the caller. It is false for an unknown id. */
    public boolean isRetryable() {
        return RETRYABLE.contains(this);
    }

    @Override
    public String toString() {
        return id;
    }
}
