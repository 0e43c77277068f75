package dev.behaviorlock.api.report;

import java.time.Instant;
import java.util.Optional;

/**
 * What the registry says of how an update was released. None of it was verified. What the registry does not say, or could not
 * be asked, is empty.
 *
 * @param name the package
 * @param from the old version
 * @param to the new version, which the rest is about
 * @param time when it was published
 * @param publisher the account that published it
 * @param trustedPublishing whether a CI service published it under its own identity, without an account's token
 * @param provenance whether the registry lists an attestation of where it was built
 * @param firstOfPublisher whether other accounts published earlier releases and this one none. Trusted publishing never is
 * @param provenanceLost whether the old version has provenance and this one has none
 */
public record Publication(
        String name,
        String from,
        String to,
        Optional<Instant> time,
        Optional<String> publisher,
        boolean trustedPublishing,
        Optional<Boolean> provenance,
        boolean firstOfPublisher,
        boolean provenanceLost) {

    /** Returns that of an update of which nothing is known. */
    public static Publication unknown(String name, String from, String to) {
        return new Publication(
                name, from, to, Optional.empty(), Optional.empty(), false, Optional.empty(), false, false);
    }

    /** Returns whether it is about a package's row in a report. */
    public boolean isOf(PackageChange row) {
        return name.equals(row.name()) && row.to().equals(Optional.of(to));
    }

    /** Returns whether both are about the same update. */
    public boolean isOfSameUpdate(Publication other) {
        return name.equals(other.name) && from.equals(other.from) && to.equals(other.to);
    }
}
