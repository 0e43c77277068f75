package dev.behaviorlock.npm.code;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a package's file holds. A binary is told by its first bytes, whatever it is called. */
enum ContentKind {
    JAVASCRIPT,
    JSON,
    NATIVE,
    WASM,
    OTHER;

    private static final int HEAD_BYTES = 128;
    /** ELF, Mach-O in either byte order, universal Mach-O (a Java class has a larger number there), and Windows. */
    private static final Pattern NATIVE_HEAD = Pattern.compile(
            "\\x7fELF|\\xfe\\xed\\xfa[\\xce\\xcf]|[\\xce\\xcf]\\xfa\\xed\\xfe"
                    + "|\\xca\\xfe\\xba[\\xbe\\xbf]\\x00{3}[\\x01-\\x1f]|MZ.{60}\\x00\\x00",
            Pattern.DOTALL);

    private static final Pattern NODE_SCRIPT = Pattern.compile("#!.*\\bnode(?:js)?\\b");

    static ContentKind of(String path, Path file) throws IOException {
        String head;
        try (InputStream input = Files.newInputStream(file)) {
            head = new String(input.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
        if (head.startsWith("\0asm")) {
            return WASM;
        }
        boolean script = path.endsWith(".js") || path.endsWith(".cjs") || path.endsWith(".mjs");
        // Of the binaries' first bytes, only "MZ" can also begin a script.
        if (NATIVE_HEAD.matcher(head).lookingAt() && !(script && head.startsWith("MZ"))) {
            return NATIVE;
        }
        if (path.endsWith(".json")) {
            return JSON;
        }
        return script || (NODE_SCRIPT.matcher(head).lookingAt() && !path.endsWith(".ts")) ? JAVASCRIPT : OTHER;
    }

    boolean isBinary() {
        return this == NATIVE || this == WASM;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
