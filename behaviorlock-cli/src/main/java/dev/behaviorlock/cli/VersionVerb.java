package dev.behaviorlock.cli;

import dev.behaviorlock.engine.resource.Resources;
import picocli.CommandLine.Command;

@Command(
        name = "version",
        description = "Print the version.",
        footer = {"", "Example:", "  behaviorlock version"})
final class VersionVerb extends Verb {
    static String version() {
        return Resources.text(VersionVerb.class.getResourceAsStream("version.txt"))
                .strip();
    }

    @Override
    int run(Console console) {
        console.line("behaviorlock " + version());
        return 0;
    }
}
