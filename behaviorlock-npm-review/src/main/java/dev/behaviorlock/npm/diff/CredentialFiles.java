package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells whether a file of a package looks like a credential. It never returns any of the file's content. */
final class CredentialFiles {
    private static final int SCANNED_BYTES = 1 << 20;

    /** A file that shows which settings exist is meant to be published, unless it holds a real token. */
    private static final Pattern SAMPLE = Pattern.compile(".*[._-](?:example|sample|template|dist|defaults|schema)");

    private static final Pattern NAME = Pattern.compile("(?:.*/)?(?:"
            + String.join("|", Resources.words(CredentialFiles.class.getResourceAsStream("credential-names.txt")))
            + ")");

    private record Secret(String kind, Pattern text) {
        Secret(String kind, String regex) {
            this(kind, Pattern.compile(regex));
        }
    }

    /** Code that parses keys has their first line too, so a key counts only with its encoded body. */
    private static final List<Secret> SECRETS = List.of(
            new Secret(
                    "a private key", "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^$]{0,120}?[A-Za-z0-9+/]{60}"),
            new Secret("an npm token", "\\bnpm_[A-Za-z0-9]{36}\\b"),
            new Secret(
                    "a registry login",
                    "(?m)(?:^|:)_(?:authToken|auth|password) ?= ?\"?[\\w+/=.-]{16,4096}\"?$"
                            + "|^ {0,16}npmAuth(?:Token|Ident): \"?[\\w+/=.:-]{16,4096}\"?$"),
            new Secret("a GitHub token", "\\b(?:gh[pousr]_[A-Za-z0-9]{36}|github_pat_\\w{82})\\b"),
            new Secret("an AWS access key", "\\bAKIA(?![A-Z2-7]{9}EXAMPLE)[A-Z2-7]{16}\\b"));

    /**
     * Returns why a file looks like a credential, if it does.
     *
     * @param path its path within the package
     */
    static Optional<String> reason(String path, Path file) {
        String content = start(file);
        for (Secret secret : SECRETS) {
            if (secret.text().matcher(content).find()) {
                return Optional.of("it holds " + secret.kind());
            }
        }
        String name = path.toLowerCase(Locale.ROOT);
        return NAME.matcher(name).matches() && !SAMPLE.matcher(name).matches() && !content.isBlank()
                ? Optional.of("files of this name hold secrets")
                : Optional.empty();
    }

    private static String start(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return TextFiles.decode(in.readNBytes(SCANNED_BYTES));
        } catch (IOException e) {
            throw FileException.of("read", file, e);
        }
    }
}
