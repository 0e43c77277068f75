package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.evidence.KeyException;
import dev.behaviorlock.evidence.SigningKey;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The private key and its password, which is never an argument: other users can read those. */
final class SigningOptions {
    private static final String VARIABLE = "BEHAVIORLOCK_KEY_PASSWORD";
    private static final int MAX_PASSWORD_BYTES = 4096;

    @Option(names = "--key", paramLabel = "KEY", required = true)
    Path key = Path.of("");

    @Option(names = "--password-file", paramLabel = "FILE")
    @Nullable
    Path passwordFile;

    SigningKey read(Console console) {
        try {
            return SigningKey.read(key);
        } catch (KeyException e) {
            if (!e.needsPassword()) {
                throw e;
            }
        }
        char[] password = password(console);
        try {
            return SigningKey.read(key, password);
        } finally {
            Arrays.fill(password, '\0');
        }
    }

    private char[] password(Console console) {
        if (passwordFile != null) {
            return TextFiles.decode(RegularFiles.read(passwordFile, MAX_PASSWORD_BYTES))
                    .lines()
                    .findFirst()
                    .orElse("")
                    .toCharArray();
        }
        String given = console.environment().get(VARIABLE);
        if (given != null) {
            return given.toCharArray();
        }
        java.io.Console terminal = console.terminal() ? System.console() : null;
        char[] typed = terminal == null ? null : terminal.readPassword("Password of the key: ");
        if (typed == null) {
            throw new BehaviorLockException(
                    key + " is encrypted; give its password with --password-file or in " + VARIABLE);
        }
        return typed;
    }
}
