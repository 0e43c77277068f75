package dev.behaviorlock.cli;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Words the {@code accept} command that observes what a {@code review} did. */
final class AcceptCommand {
    /** These concern the report or the machine. Every other option can change what is found. */
    private static final Set<String> LEFT_OUT =
            Set.copyOf(Resources.words(AcceptCommand.class.getResourceAsStream("options-left-out-of-accept.txt")));

    private static final Pattern PLAIN = Pattern.compile("[\\w@./][\\w@./:~+-]*");

    static Report addTo(Report report, CommandSpec review) {
        List<String> words = new ArrayList<>(List.of("behaviorlock", "accept"));
        for (OptionSpec option : review.commandLine().getParseResult().matchedOptions()) {
            boolean takesValue = option.arity().max() > 0;
            if (!LEFT_OUT.contains(option.longestName()) && (takesValue || option.<Boolean>getValue())) {
                words.add(option.longestName()
                        + (takesValue ? " " + quoted(option.stringValues().get(0)) : ""));
            }
        }
        return report.toBuilder().acceptCommand(String.join(" ", words)).build();
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
