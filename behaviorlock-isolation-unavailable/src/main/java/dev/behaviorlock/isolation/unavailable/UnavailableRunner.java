package dev.behaviorlock.isolation.unavailable;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;

/** The last backend in every selection. It says what would give this system isolation, and never runs anything. */
public final class UnavailableRunner implements IsolatedRunner {
    private static final String CAUSE = "package code never runs without isolation";

    /** Creates one. */
    public UnavailableRunner() {}

    @Override
    public String id() {
        return "unavailable";
    }

    @Override
    public int priority() {
        return Integer.MIN_VALUE;
    }

    @Override
    public Availability probe() {
        return Availability.unusable(id(), CAUSE, remedy(System.getProperty("os.name", "")));
    }

    @Override
    public RunResult run(RunRequest request) {
        throw new IsolationUnavailableException(CAUSE + "; " + probe().remedy());
    }

    static String remedy(String system) {
        String isolation;
        if (system.equals("Linux")) {
            isolation = "install bubblewrap and strace, or start a Docker engine";
        } else if (system.startsWith("Windows")) {
            isolation = "run in WSL 2 with bubblewrap and strace";
        } else {
            isolation = "start a Docker engine, or run in a Linux virtual machine";
        }
        return isolation + "; a policy with the static mode inspects packages without running them";
    }
}
