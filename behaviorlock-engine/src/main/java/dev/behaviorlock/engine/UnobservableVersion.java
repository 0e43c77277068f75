package dev.behaviorlock.engine;

import java.time.LocalDate;
import java.util.regex.Pattern;

/**
 * An exact version that is known not to be observable, as when the registry no longer has it. A review still tries it. If
 * that fails, the version is listed as skipped and the report can be complete.
 *
 * @param id {@code name@version}
 * @param reason why the project does without observing it
 * @param expires the last day on which it applies, in UTC
 */
public record UnobservableVersion(String id, String reason, LocalDate expires) {

    private static final Pattern EXACT =
            Pattern.compile("(?:@[\\w.~-]+/)?[\\w.~-]+@\\d+\\.\\d+\\.\\d+(?:-[0-9A-Za-z.-]+)?(?:\\+[0-9A-Za-z.-]+)?");

    public UnobservableVersion {
        if (!EXACT.matcher(id).matches()) {
            throw new IllegalArgumentException("write one exact version, as in name@1.2.3");
        }
        if (reason.isBlank()) {
            throw new IllegalArgumentException("an unobservable version needs a reason");
        }
    }

    @Override
    public String toString() {
        return id + " until " + expires;
    }
}
