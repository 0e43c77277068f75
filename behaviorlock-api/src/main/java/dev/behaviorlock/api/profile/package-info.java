/**
 * What one version did, and the evidence for it. A {@link dev.behaviorlock.api.profile.Normalizer} derives a
 * {@link dev.behaviorlock.api.profile.Profile} from {@link dev.behaviorlock.api.profile.Evidence}. The values are
 * immutable, and their builders also serve to test a rule of one's own.
 *
 * <pre>{@code
 * List<String> hosts = profile.behaviors().stream()
 *         .filter(behavior -> behavior.type().equals(BehaviorType.NETWORK_DNS))
 *         .map(Behavior::target)
 *         .toList();
 * boolean noLookUp = hosts.isEmpty() && profile.isComplete();
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
