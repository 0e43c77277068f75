package dev.behaviorlock.npm.lockfile;

import java.util.ArrayList;
import java.util.List;

/** The syntax of Yarn classic: indented lines that are either {@code key value} or {@code key, key:}. */
final class YarnSyntax {
    /** Joins the patterns of one entry into its key. No pattern can hold it. */
    static final String SEPARATOR = "\n";

    private YarnSyntax() {}

    static ParsedValue parse(String text, String file) {
        List<ParsedValue> open = new ArrayList<>(List.of(ParsedValue.mapping(file, "the document", 1)));
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            String content = line.strip();
            if (content.isEmpty() || content.startsWith("#")) {
                continue;
            }
            int indent = 0;
            while (line.charAt(indent) == ' ') {
                indent++;
            }
            int depth = indent / 2;
            if (indent % 2 != 0 || depth >= open.size() || line.charAt(indent) == '\t') {
                throw new LockfileException(file, number, "the indentation is not Yarn's two spaces a level");
            }
            open.subList(depth + 1, open.size()).clear();
            boolean opens = content.endsWith(":");
            List<String> words = words(opens ? content.substring(0, content.length() - 1) : content, file, number);
            if (opens && !words.isEmpty()) {
                ParsedValue mapping = ParsedValue.mapping(file, String.join(SEPARATOR, words), number);
                open.get(depth).add(mapping);
                open.add(mapping);
            } else if (words.size() == 2 && depth > 0) {
                open.get(depth).add(ParsedValue.scalar(file, words.get(0), number, words.get(1)));
            } else {
                throw new LockfileException(
                        file, number, ParsedValue.quote(content) + " is neither an entry nor a field");
            }
        }
        return open.get(0);
    }

    private static List<String> words(String content, String file, int line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < content.length()) {
            char first = content.charAt(at);
            if (first == ' ' || first == ',') {
                at++;
            } else if (first == '"') {
                StringBuilder word = new StringBuilder();
                at = quoted(content, at + 1, word);
                if (at < 0) {
                    throw new LockfileException(file, line, "a quoted text is not closed, or has an unknown escape");
                }
                words.add(word.toString());
            } else {
                int start = at;
                while (at < content.length() && content.charAt(at) != ' ' && content.charAt(at) != ',') {
                    if (content.charAt(at++) == ':') {
                        throw new LockfileException(file, line, "a colon stands outside quotes");
                    }
                }
                words.add(content.substring(start, at));
            }
        }
        return words;
    }

    /** Returns the position after the closing quote, or -1. */
    private static int quoted(String content, int start, StringBuilder word) {
        int at = start;
        while (at < content.length()) {
            char c = content.charAt(at++);
            if (c == '"') {
                return at;
            }
            if (c == '\\') {
                if (at == content.length() || "\\\"/".indexOf(content.charAt(at)) < 0) {
                    return -1;
                }
                c = content.charAt(at++);
            }
            word.append(c);
        }
        return -1;
    }
}
