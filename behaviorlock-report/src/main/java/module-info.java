import org.jspecify.annotations.NullMarked;

/** Renders reports as text, Markdown, JSON, SARIF, HTML, CSV and Code Quality, and reads JSON reports. */
@NullMarked
open module dev.behaviorlock.report {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires dev.behaviorlock.common;

    exports dev.behaviorlock.report;
}
