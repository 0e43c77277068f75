/**
 * Stores profiles with their evidence, verifies them by deriving them again, and signs them.
 *
 * <pre>{@code
 * ProfileStore store = new ProfileStore(new TraceNormalizer());
 * store.write(evidence, Path.of("new.profile.json"));
 * StoredProfile stored = store.read(Path.of("new.profile.json")); // digests and replay, or it throws
 *
 * Bundles bundles = new Bundles(store);
 * bundles.sign(BundleContent.builder().profile(stored).claim("commit", commit).build(),
 *         SigningKey.read(Path.of("ci.key")), Path.of("new.bundle"));
 * VerifiedBundle verified = bundles.verify(Path.of("new.bundle"), BundleRequirements.builder()
 *         .trust(TrustedKey.read(Path.of("ci.pub"))).subject("left-pad@1.3.0").claim("commit", commit).build());
 * }</pre>
 *
 * <p>A check that fails throws a {@link dev.behaviorlock.evidence.VerificationException} with a typed reason. Replay
 * shows that a profile follows from its evidence; only a signature protects against evidence that was rewritten.
 *
 * <p>A bundle has only one valid spelling, so that any edit is refused: ustar headers with mode 0600 and no owner or
 * time, the envelope first and then the files in the order of their names, zero padding, canonical JSON, and for ECDSA
 * the lower of the two possible values of s. Canonical JSON has sorted keys, no white space, and every character
 * outside printable ASCII escaped.
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.evidence;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
