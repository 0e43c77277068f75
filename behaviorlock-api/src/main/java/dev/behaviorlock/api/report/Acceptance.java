package dev.behaviorlock.api.report;

import java.util.Locale;

/** Which revision of {@code behaviorlock.lock} accepts a finding. It stays visible, and counts towards no threshold. */
public enum Acceptance {
    /** The base already accepted it. */
    BASE,
    /** The change under review accepts it, so whoever approves the change approves the finding. */
    THIS_CHANGE;

    /** Returns the name used in files and reports. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
