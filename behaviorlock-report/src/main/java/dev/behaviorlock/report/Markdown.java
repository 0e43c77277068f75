package dev.behaviorlock.report;

import dev.behaviorlock.api.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes untrusted text inert in Markdown. Backslashes would not do: GitHub links addresses, mentions and issue numbers
 * after it has removed them, but never inside a code span.
 */
final class Markdown {
    private static final Pattern PLAIN_WORD =
            Pattern.compile("\\(?(?:[0-9]++(?:\\.[0-9]++){1,2}|[A-Za-z0-9][A-Za-z0-9'-]*+)\\)?[,.;:]?");
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[A-Za-z0-9])[,.;:]$");

    private Markdown() {}

    static String code(String text) {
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

    /** Leaves ordinary words as they are and puts every other run of words into a code span. */
    static String prose(String text) {
        List<String> pieces = new ArrayList<>();
        List<String> odd = new ArrayList<>();
        for (String word : text.split(" ", -1)) {
            if (PLAIN_WORD.matcher(word).matches() && !(pieces.isEmpty() && odd.isEmpty() && opensList(word))) {
                flush(odd, pieces);
                pieces.add(word);
            } else if (!word.isEmpty()) {
                odd.add(word);
            }
        }
        flush(odd, pieces);
        return String.join(" ", pieces);
    }

    private static boolean opensList(String word) {
        return word.matches("[0-9]+[.)]");
    }

    private static void flush(List<String> odd, List<String> pieces) {
        if (!odd.isEmpty()) {
            String run = String.join(" ", odd);
            int end = run.length() - (SENTENCE_END.matcher(run).find() ? 1 : 0);
            pieces.add(code(run.substring(0, end)) + run.substring(end));
            odd.clear();
        }
    }
}
