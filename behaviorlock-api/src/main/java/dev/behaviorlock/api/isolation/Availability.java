package dev.behaviorlock.api.isolation;

import java.util.Optional;

/**
 * The result of a backend's probe.
 *
 * @param backend the backend's id
 * @param toolchain what a usable backend runs
 * @param enforcement what a usable backend enforces for a restricted request
 * @param cause why the backend is not usable
 * @param remedy what would make it usable
 */
public record Availability(
        String backend,
        Optional<Toolchain> toolchain,
        Optional<EnforcementReport> enforcement,
        String cause,
        String remedy) {
    public Availability {
        if (cause.isBlank() && (toolchain.isEmpty() || enforcement.isEmpty())) {
            throw new IllegalArgumentException("the backend " + backend + " must give the cause of being unusable");
        }
    }

    /** Returns the answer of a backend whose probe passed. */
    public static Availability usable(Toolchain toolchain, EnforcementReport enforcement) {
        return new Availability(toolchain.backend(), Optional.of(toolchain), Optional.of(enforcement), "", "");
    }

    /** Returns the answer of a backend that cannot run here. */
    public static Availability unusable(String backend, String cause, String remedy) {
        return new Availability(backend, Optional.empty(), Optional.empty(), cause, remedy);
    }

    /** Returns whether the probe passed. */
    public boolean isUsable() {
        return cause.isEmpty();
    }
}
