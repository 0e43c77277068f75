package dev.behaviorlock.cli;

import dev.behaviorlock.api.release.ProductVersion;

final class VersionVerb extends Verb {
    @Override
    int run(Console console) {
        console.line("behaviorlock " + ProductVersion.version());
        return 0;
    }
}
