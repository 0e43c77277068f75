package dev.behaviorlock.engine;

import java.time.LocalDate;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An exact version that is known not to be observable, as when the registry no longer has it. A review still tries it. If
 * that fails, the version is listed as skipped and the report can be complete.
 */
public final class UnobservableVersion {
    private static final Pattern EXACT =
            Pattern.compile("(?:@[\\w.~-]+/)?[\\w.~-]+@\\d+\\.\\d+\\.\\d+(?:-[0-9A-Za-z.-]+)?(?:\\+[0-9A-Za-z.-]+)?");

    private final String id;
    private final String reason;
    private final LocalDate expires;

    private UnobservableVersion(String id, String reason, LocalDate expires) {
        this.id = id;
        this.reason = reason;
        this.expires = expires;
    }

    /**
     * Returns the entry for {@code name@exact.version}.
     *
     * @throws IllegalArgumentException for a range, a pattern, a bare name or an empty reason
     */
    public static UnobservableVersion of(String id, String reason, LocalDate expires) {
        if (!EXACT.matcher(id).matches()) {
            throw new IllegalArgumentException("write one exact version, as in name@1.2.3");
        }
        if (reason.isBlank()) {
            throw new IllegalArgumentException("an unobservable version needs a reason");
        }
        return new UnobservableVersion(id, reason, expires);
    }

    /** Returns {@code name@version}. */
    public String id() {
        return id;
    }

    /** Returns why the project does without observing it. */
    public String reason() {
        return reason;
    }

    /** Returns the last day on which it applies, in UTC. */
    public LocalDate expires() {
        return expires;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UnobservableVersion that
                && id.equals(that.id)
                && reason.equals(that.reason)
                && expires.equals(that.expires);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, reason, expires);
    }

    @Override
    public String toString() {
        return id + " until " + expires;
    }
}
