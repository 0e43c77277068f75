import org.jspecify.annotations.NullMarked;

/** Renders reports as text, Markdown, JSON, SARIF and HTML. */
@NullMarked
module dev.behaviorlock.report {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires dev.behaviorlock.common;
    requires com.fasterxml.jackson.core;

    exports dev.behaviorlock.report;
}
