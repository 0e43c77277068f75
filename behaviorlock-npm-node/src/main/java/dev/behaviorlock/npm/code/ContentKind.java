package dev.behaviorlock.npm.code;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a package's file holds. A binary is told by its first bytes, whatever it is called, and a script by its name or first line. */
enum ContentKind {
    /** With its dialects, such as TypeScript. */
    JAVASCRIPT("(?<!\\.d)\\.(?:[cm]?[jt]s|[jt]sx|vue|svelte)", "node|nodejs|bun|deno|tsx|ts-node"),
    JSON("\\.json", "(?!)"),
    NATIVE("(?!)", "(?!)"),
    WASM("(?!)", "(?!)"),
    JAR("\\.(?:jar|class)", "(?!)"),
    SHELL("\\.(?:ba|z)?sh", "(?:ba|da|k|z)?sh"),
    WINDOWS_SCRIPT("\\.(?:bat|cmd|ps1|vbs)", "pwsh"),
    PYTHON("\\.pyc?", "python[\\d.]*"),
    OTHER_SCRIPT("\\.(?:rb|pl|php|lua|applescript|scpt)", "\\w+"),
    OTHER("", "");

    private static final int HEAD_BYTES = 128;
    /** ELF, Mach-O in either byte order, universal Mach-O (a Java class has a larger number there), and Windows. */
    private static final Pattern NATIVE_HEAD = Pattern.compile(
            "\\x7fELF|\\xfe\\xed\\xfa[\\xce\\xcf]|[\\xce\\xcf]\\xfa\\xed\\xfe"
                    + "|\\xca\\xfe\\xba[\\xbe\\xbf]\\x00{3}[\\x01-\\x1f]|MZ.{60}\\x00\\x00",
            Pattern.DOTALL);

    private final Pattern ending;
    private final Pattern firstLine;

    ContentKind(String ending, String interpreter) {
        this.ending = Pattern.compile(ending + "\\z");
        this.firstLine = Pattern.compile("#!.*\\b(?:" + interpreter + ")\\b");
    }

    static ContentKind of(String path, Path file) throws IOException {
        String head;
        try (InputStream input = Files.newInputStream(file)) {
            head = new String(input.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
        if (head.startsWith("\0asm")) {
            return WASM;
        }
        ContentKind named = Arrays.stream(values())
                .filter(kind -> kind.ending.matcher(path).find())
                .findFirst()
                .orElseThrow();
        // Of the binaries' first bytes, only "MZ" can also begin a script.
        if (NATIVE_HEAD.matcher(head).lookingAt() && !(named == JAVASCRIPT && head.startsWith("MZ"))) {
            return NATIVE;
        }
        return named != OTHER || path.endsWith(".ts")
                ? named
                : Arrays.stream(values())
                        .filter(kind -> kind.firstLine.matcher(head).lookingAt())
                        .findFirst()
                        .orElse(OTHER);
    }

    boolean isBinary() {
        return this == NATIVE || this == WASM || this == JAR;
    }

    /** Returns whether it is code that we cannot read. */
    boolean isForeign() {
        return this != JAVASCRIPT && this != JSON && this != OTHER;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
