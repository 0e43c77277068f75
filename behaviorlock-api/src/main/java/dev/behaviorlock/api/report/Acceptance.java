package dev.behaviorlock.api.report;

import dev.behaviorlock.api.NamedConstant;

/** Which revision of {@code behaviorlock.lock} accepts a finding. It stays visible, and counts towards no threshold. */
public enum Acceptance implements NamedConstant {
    /** The base already accepted it. */
    BASE,
    /** The change under review accepts it, so whoever approves the change approves the finding. */
    THIS_CHANGE
}
