/**
 * What one version did, and the evidence for it. A {@link dev.behaviorlock.api.profile.Normalizer} derives a
 * {@link dev.behaviorlock.api.profile.Profile} from {@link dev.behaviorlock.api.profile.Evidence}.
 */
@NullMarked
package dev.behaviorlock.api.profile;

import org.jspecify.annotations.NullMarked;
