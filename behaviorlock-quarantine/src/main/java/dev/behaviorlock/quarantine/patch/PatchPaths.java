package dev.behaviorlock.quarantine.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.quarantine.source.PathFolding;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decodes the paths of a patch, and refuses those that are not canonical or that govern the repository. */
final class PatchPaths {
    private static final int MAX_PATH = 1024;
    private static final int MAX_SEGMENT = 255;
    private static final String ESCAPES = "abtnvfr\"\\";
    private static final String ESCAPED = "\007\b\t\n\013\f\r\"\\";
    private static final Pattern GOVERNANCE = Pattern.compile("/(?:\\.git|\\.gitmodules|codeowners|action\\.ya?ml"
            + "|\\.dependabot|\\.gitlab-ci\\.yml"
            + "|\\.(?:github|gitea|forgejo)/(?:workflows|actions|dependabot\\.ya?ml))/");

    /** Returns the bytes of a name, which git writes as a C string when it has unusual ones; empty if malformed. */
    static Optional<String> unquote(String text) {
        if (!text.startsWith("\"")) {
            return Optional.of(text).filter(plain -> !plain.contains("\"") && !plain.contains("\t"));
        }
        StringBuilder name = new StringBuilder();
        int at = 1;
        while (at < text.length() - 1 && text.charAt(at) != '"') {
            char c = text.charAt(at++);
            if (c != '\\') {
                name.append(c);
            } else if (ESCAPES.indexOf(text.charAt(at)) >= 0) {
                name.append(ESCAPED.charAt(ESCAPES.indexOf(text.charAt(at++))));
            } else if (at + 3 < text.length() && text.substring(at, at + 3).matches("[0-3][0-7][0-7]")) {
                name.append((char) Integer.parseInt(text, at, at + 3, 8));
                at += 3;
            } else {
                return Optional.empty();
            }
        }
        return at == text.length() - 1 && text.endsWith("\"") ? Optional.of(name.toString()) : Optional.empty();
    }

    /** Removes {@code a/} or {@code b/}, or a letter of {@code diff.mnemonicPrefix}. */
    static Optional<String> withoutPrefix(String text) {
        return unquote(text)
                .filter(name -> name.length() > 2 && name.charAt(1) == '/' && "abciwo".indexOf(name.charAt(0)) >= 0)
                .map(name -> name.substring(2));
    }

    /** Returns the path that these bytes spell. */
    static String checked(String bytes, PatchLines lines) {
        String path;
        try {
            path = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw lines.refuse("unsafe-path", "the path '" + bytes + "' is not UTF-8");
        }
        boolean canonical = bytes.length() <= MAX_PATH
                && path.chars().noneMatch(c -> c == '\\' || (c != '\t' && Character.isISOControl(c)))
                && Arrays.stream(bytes.split("/", -1))
                        .noneMatch(name -> name.matches("\\.{0,2}") || name.length() > MAX_SEGMENT);
        if (!canonical) {
            throw lines.refuse(
                    "unsafe-path",
                    "'" + path + "' is not a canonical relative path of at most " + MAX_PATH
                            + " bytes without backslashes or control characters");
        }
        if (GOVERNANCE
                .matcher("/" + String.join("/", PathFolding.segments(path)) + "/")
                .find()) {
            throw lines.refuse(
                    "governance-path", "'" + path + "' governs the repository or its automation; review it separately");
        }
        return path;
    }
}
