import org.jspecify.annotations.NullMarked;

/** Compares profiles and gives each addition a rule and a review level. */
@NullMarked
module dev.behaviorlock.rules {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;

    exports dev.behaviorlock.rules;
}
