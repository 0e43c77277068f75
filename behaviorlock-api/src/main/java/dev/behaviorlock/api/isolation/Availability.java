package dev.behaviorlock.api.isolation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The result of a backend's probe. */
public final class Availability {
    private final String backend;
    private final @Nullable Toolchain toolchain;
    private final @Nullable EnforcementReport enforcement;
    private final String cause;
    private final String remedy;

    private Availability(
            String backend,
            @Nullable Toolchain toolchain,
            @Nullable EnforcementReport enforcement,
            String cause,
            String remedy) {
        this.backend = backend;
        this.toolchain = toolchain;
        this.enforcement = enforcement;
        this.cause = cause;
        this.remedy = remedy;
    }

    /** Returns the backend's id. */
    public String backend() {
        return backend;
    }

    /** Returns what a usable backend runs. */
    public Optional<Toolchain> toolchain() {
        return Optional.ofNullable(toolchain);
    }

    /** Returns what a usable backend enforces for a restricted request. */
    public Optional<EnforcementReport> enforcement() {
        return Optional.ofNullable(enforcement);
    }

    /** Returns why the backend is not usable. */
    public String cause() {
        return cause;
    }

    /** Returns what would make it usable. */
    public String remedy() {
        return remedy;
    }

    /** Returns the answer of a backend whose probe passed. */
    public static Availability usable(Toolchain toolchain, EnforcementReport enforcement) {
        return new Availability(
                toolchain.backend(), toolchain, Objects.requireNonNull(enforcement, "enforcement"), "", "");
    }

    /** Returns the answer of a backend that cannot run here. */
    public static Availability unusable(String backend, String cause, String remedy) {
        if (cause.isBlank()) {
            throw new IllegalArgumentException("the backend " + backend + " must give the cause of being unusable");
        }
        return new Availability(backend, null, null, cause, remedy);
    }

    /** Returns whether the probe passed. */
    public boolean isUsable() {
        return cause.isEmpty();
    }

    private List<?> values() {
        return Arrays.<Object>asList(backend, toolchain, enforcement, cause, remedy);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Availability that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Availability" + values();
    }
}
