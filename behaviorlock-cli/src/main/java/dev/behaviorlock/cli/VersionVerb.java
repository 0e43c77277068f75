package dev.behaviorlock.cli;

import dev.behaviorlock.api.release.ProductVersion;
import picocli.CommandLine.Command;

@Command(description = "Print the version.", footer = """

                Example:
                  behaviorlock version""")
final class VersionVerb extends Verb {
    @Override
    int run(Console console) {
        console.line("behaviorlock " + ProductVersion.version());
        return 0;
    }
}
