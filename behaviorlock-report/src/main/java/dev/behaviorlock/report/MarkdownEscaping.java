package dev.behaviorlock.report;

import dev.behaviorlock.api.text.Printable;
import java.util.stream.Collectors;

/**
 * Makes untrusted text inert in Markdown. Backslashes would not do: GitHub links addresses, mentions and issue numbers
 * after it has removed them, but never inside a code span.
 */
final class MarkdownEscaping {
    private static String code(String text) {
        String inert = Printable.line(text).strip();
        int longest = 0;
        int run = 0;
        for (int i = 0; i < inert.length(); i++) {
            run = inert.charAt(i) == '`' ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        if (longest > 8) {
            // GitHub's parser gives up on very long fences.
            return code(inert.replace("`", "\\x60"));
        }
        String fence = "`".repeat(longest + 1);
        String pad = longest > 0 || inert.isEmpty() ? " " : "";
        return fence + pad + inert + pad + fence;
    }

    /** Returns lines as a code block within a list item. None of them can close it, since none holds a backtick. */
    static String fenced(Phrase lines) {
        return lines.spans().stream()
                .map(line -> "  " + Printable.line(line.text()).replace("`", "\\u0060") + "\n")
                .collect(Collectors.joining("", "  ```\n", "  ```\n"));
    }

    static String of(Phrase phrase) {
        return phrase.write(span -> span.kind() == Phrase.Kind.OWN ? span.text() : code(span.text()));
    }
}
