package dev.behaviorlock.npm.syntax;

import dev.behaviorlock.npm.syntax.ParsedValue.Label;
import dev.behaviorlock.npm.syntax.ParsedValue.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The syntax of Yarn classic: indented lines that are either {@code key value} or {@code key, key:}. */
public final class YarnSyntax {
    /** Joins the patterns of one entry into its key. No pattern can hold it. */
    public static final String SEPARATOR = "\n";

    /** A quoted text, or a word without quotes. Spaces and commas lie between them. */
    private static final Pattern WORD = Pattern.compile("\"((?:[^\"\\\\]++|\\\\[\\\\\"/])*+)\"|[^ ,]++");

    private final Document document;
    private final List<String> lines;
    private int next;

    private YarnSyntax(String text, Document document) {
        this.document = document;
        this.lines = text.lines().toList();
    }

    public static ParsedValue parse(String text, Document document) {
        return new YarnSyntax(text, document).mapping(Label.ofRoot(document, 1, 0), 0);
    }

    /** Reads lines until one is indented less. */
    private ParsedValue mapping(Label label, int depth) {
        document.requireDepth(depth, label.line());
        List<ParsedValue> members = new ArrayList<>();
        while (next < lines.size()) {
            String line = lines.get(next);
            String content = line.strip();
            if (content.isEmpty() || content.startsWith("#")) {
                next++;
                continue;
            }
            int indent = (int) line.chars().takeWhile(c -> c == ' ').count();
            if (indent % 2 != 0 || indent / 2 > depth || line.charAt(indent) == '\t') {
                throw document.error(next + 1, "the indentation is not Yarn's two spaces a level");
            } else if (indent / 2 < depth) {
                break;
            }
            members.add(member(content, ++next, depth));
        }
        return ParsedValue.collection(label, Shape.INDENTED_MAPPING, members, 0, 0);
    }

    private ParsedValue member(String content, int line, int depth) {
        boolean opens = content.endsWith(":");
        List<String> words = WORD.matcher(opens ? content.substring(0, content.length() - 1) : content)
                .results()
                .map(word -> text(word, line))
                .toList();
        if (opens && !words.isEmpty()) {
            return mapping(new Label(document, String.join(SEPARATOR, words), line, 0, 0), depth + 1);
        } else if (words.size() == 2 && depth > 0) {
            return ParsedValue.scalar(new Label(document, words.get(0), line, 0, 0), Shape.SCALAR, words.get(1), 0, 0);
        }
        throw document.error(line, ParsedValue.quote(content) + " is neither an entry nor a field");
    }

    private String text(MatchResult word, int line) {
        String quoted = word.group(1);
        if (quoted != null) {
            return quoted.contains("\\") ? quoted.replaceAll("\\\\(.)", "$1") : quoted;
        } else if (word.group().startsWith("\"")) {
            throw document.error(line, "a quoted text is not closed, or has an unknown escape");
        } else if (word.group().contains(":")) {
            throw document.error(line, "a colon stands outside quotes");
        }
        return word.group();
    }
}
