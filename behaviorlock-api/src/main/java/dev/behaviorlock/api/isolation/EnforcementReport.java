package dev.behaviorlock.api.isolation;

import java.util.List;
import org.immutables.value.Value;

/**
 * What a backend declared, enforced, assumed and tested for a run.
 *
 * @param backend the backend's id
 * @param profile the profile of the capabilities
 * @param restrictions one entry for each restriction
 */
@Value.Builder
public record EnforcementReport(String backend, IsolationProfile profile, List<Enforcement> restrictions) {

    public EnforcementReport {
        restrictions = List.copyOf(restrictions);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().profile(IsolationProfile.RESTRICTED);
    }

    /** Builds an {@link EnforcementReport}. */
    public static final class Builder extends EnforcementReportBuilder {
        Builder() {}
    }
}
