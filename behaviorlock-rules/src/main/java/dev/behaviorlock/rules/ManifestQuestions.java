package dev.behaviorlock.rules;

import dev.behaviorlock.api.profile.Behavior;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the rules ask about a package's manifest. */
final class ManifestQuestions {
    /** Returns whether the script takes the place of one that the baseline had. */
    static boolean replacesScript(JudgedAct act) {
        return act.oldVersionWithoutIt().stream()
                .flatMap(before -> before.scripts(act.owner()))
                .anyMatch(earlier -> replaces(act, earlier));
    }

    private static boolean replaces(JudgedAct act, Behavior earlier) {
        boolean sameEvent = act.does(earlier.operation())
                && (!act.has("implicit") || earlier.target().contains("gyp"));
        boolean moved =
                earlier.target().equals(act.behavior().target()) && !act.run().has(earlier.id());
        // The arguments name the bundler: a bundled package may have taken another's name.
        return (sameEvent || moved) && earlier.arguments().equals(act.behavior().arguments());
    }

    static List<String> shadowable() {
        return Stream.of(ProgramQuestions.watched(), StandardLists.RUNTIME_COMMANDS, StandardLists.SYSTEM_COMMANDS)
                .flatMap(List::stream)
                .toList();
    }

    /** Case is ignored because the usual file systems of macOS and Windows ignore it. */
    static boolean shadowsCommand(JudgedAct act) {
        String name = PathSpellings.name(act.target()).toLowerCase(Locale.ROOT);
        return StandardLists.SHELLS.contains(name)
                || StandardLists.NETWORK_TOOLS.contains(name)
                || StandardLists.RUNTIME_COMMANDS.contains(name)
                || (StandardLists.SYSTEM_COMMANDS.contains(name) && !name.equals(act.owner()));
    }

    static boolean decidesWhatRuns(String field) {
        return field.matches(
                "(?s)scripts(\\.(pre|post)?install)?|hasInstallScript|gypfile|bin(\\..*)?|directories\\.bin");
    }
}
