package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.Quantities;
import dev.behaviorlock.report.ReportFormat;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Arguments in, exit code out. */
@Command(name = "behaviorlock")
final class Cli {
    static final int FAILED = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true)
    boolean help;

    static int run(Console console, String... args) {
        try {
            int code = dispatch(console, args);
            if (console.out().checkError()) {
                throw new BehaviorLockException("cannot write to standard output; the result is not complete");
            }
            return code;
        } catch (ParameterException e) {
            console.error(e.getMessage() + ". See '"
                    + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        } catch (BehaviorLockException e) {
            console.error(e.commandLineMessage());
        } catch (OutOfMemoryError e) {
            console.error("out of memory. Give Java more, as in BEHAVIORLOCK_JAVA_OPTS=-Xmx2g.");
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            console.error("internal error: " + e + ". Run again with BEHAVIORLOCK_DEBUG=1 and report the output.");
            if (console.environment().containsKey("BEHAVIORLOCK_DEBUG")) {
                e.printStackTrace(console.err());
            }
        }
        return FAILED;
    }

    private static int dispatch(Console console, String[] args) {
        String[] words = args.length == 1 && args[0].equals("--version") ? new String[] {"version"} : args;
        if (words.length > 0 && !words[0].startsWith("-") && !Verbs.all().containsKey(words[0])) {
            throw new BehaviorLockException(
                    "there is no command '" + words[0] + "'. 'behaviorlock --help' lists them.");
        }
        ParseResult parsed = commandLine(words.length == 0 ? "" : words[0]).parseArgs(words);
        while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
            parsed = parsed.subcommand();
        }
        CommandLine command = parsed.commandSpec().commandLine();
        if (parsed.isUsageHelpRequested()) {
            command.usage(console.out(), CommandLine.Help.Ansi.OFF);
            return 0;
        }
        if (command.getCommand() instanceof Verb verb) {
            return verb.run(console);
        }
        command.usage(console.err(), CommandLine.Help.Ansi.OFF);
        return FAILED;
    }

    /** Builds the parser for one verb alone where the word names one, since each costs start-up time. */
    static CommandLine commandLine(String word) {
        CommandLine root = new CommandLine(new Cli());
        Map<String, Class<?>> verbs = Verbs.all();
        verbs.forEach((name, type) -> {
            if (name.equals(word) || !verbs.containsKey(word)) {
                root.addSubcommand(name, type);
            }
        });
        // A scoped package begins with @, which picocli would read as a file of arguments.
        return root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(110)
                .setResourceBundle(ResourceBundle.getBundle("dev.behaviorlock.cli.help", Locale.ROOT))
                .registerConverter(ReportFormat.class, converter(ReportFormat::of))
                .registerConverter(Duration.class, converter(Quantities::duration));
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException("'" + text + "': " + e.getMessage());
            }
        };
    }
}
