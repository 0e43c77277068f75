package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.release.Libraries;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a list of pairs as people and spreadsheets save it. */
final class PairsFile {
    private static final long MAX_BYTES = 64 << 20;
    /** Spaces and what is invisible, which pasting and joining files leave around a cell. */
    private static final Pattern BLANKS = Pattern.compile("^[\\h\\p{Cf}]+|[\\h\\p{Cf}]+$");

    /** The start of a row that spaces separate: a quoted cell or a package, and then another cell. */
    private static final Pattern SPACED =
            Pattern.compile("\\h*+(?:(?:\"[^\"]*+\")++|(?=[^\\s,;|\"]+@)[^\\s,;|]++) ++[^\\h,;|\\n]");

    /** A row up to its first separator outside quotes. */
    private static final Pattern SEPARATED =
            Pattern.compile("(?: *+(?:\"[^\"]*+\")++)?+(?:[^\\t,;|\"\\n]++|\"[^\"\\n]*+\"|\")*+([\\t,;|])");

    /** A comment, or the fence of a list that was copied from Markdown. */
    private static final Pattern COMMENT = Pattern.compile("\\h*+(?:#|```)");

    static List<VersionPair> read(Path file) {
        List<List<String>> rows = rows(decode(RegularFiles.read(file, MAX_BYTES), file), file).stream()
                .filter(cells -> cells.stream().anyMatch(cell -> !cell.isEmpty()))
                .filter(cells -> !cells.get(0).startsWith("#") && !cells.get(0).equals("sep="))
                .toList();
        int older = 0;
        int newer = 1;
        int first = 0;
        // Whatever stands above a header, and names no package, is a title.
        for (int i = 0; i < rows.size() && first == 0 && !namesPackage(rows.get(i)); i++) {
            List<String> names = rows.get(i).stream()
                    .map(cell -> cell.toLowerCase(Locale.ROOT))
                    .toList();
            if (names.contains("old") && names.contains("new")) {
                older = names.indexOf("old");
                newer = names.indexOf("new");
                first = i + 1;
            }
        }
        List<VersionPair> pairs = new ArrayList<>();
        for (List<String> row : rows.subList(first, rows.size())) {
            pairs.add(new VersionPair(cell(row, older), cell(row, newer)));
        }
        if (pairs.isEmpty()) {
            throw new BehaviorLockException(file + " lists no pair. Write one on each line, as in: ms@2.1.2 ms@2.1.3");
        }
        return pairs;
    }

    private static boolean namesPackage(List<String> row) {
        return row.stream().anyMatch(cell -> cell.matches("\\S+@\\d\\S*|.*\\.tgz"));
    }

    private static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }

    /** Each row has its own separator, so that files can be joined and a remark may hold the other separators. */
    private static List<List<String>> rows(String text, Path file) {
        char[] characters = text.toCharArray();
        List<List<String>> rows = new ArrayList<>();
        int line = 1;
        for (int at = 0; at < text.length(); ) {
            List<String> cells = List.of();
            if (!COMMENT.matcher(text).region(at, text.length()).lookingAt()) {
                try {
                    cells = firstRow(new CharArrayReader(characters, at, text.length() - at), separator(text, at));
                } catch (IOException | UncheckedIOException e) {
                    throw new BehaviorLockException(
                            file + ", line " + line
                                    + " has a quote that is never closed, or text after a closing quote."
                                    + " Inside a quoted cell, write a quote twice.",
                            e);
                } catch (LinkageError e) {
                    throw Libraries.tooOld(e);
                }
            }
            rows.add(cells.stream()
                    .map(cell -> BLANKS.matcher(cell).replaceAll(""))
                    .toList());
            long breaksInCells =
                    String.join("", cells).chars().filter(c -> c == '\n').count();
            for (int i = 0; i <= breaksInCells; i++, line++) {
                at = text.indexOf('\n', at) + 1;
            }
        }
        return rows;
    }

    private static char separator(String text, int row) {
        Matcher separated = SEPARATED.matcher(text).region(row, text.length());
        boolean spaced = SPACED.matcher(text).region(row, text.length()).lookingAt();
        return !spaced && separated.lookingAt() ? separated.group(1).charAt(0) : ' ';
    }

    private static List<String> firstRow(Reader text, char separator) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = format.parse(text)) {
            return parser.stream()
                    .limit(1)
                    .flatMap(CSVRecord::stream)
                    .filter(cell -> separator != ' ' || !cell.isEmpty())
                    .toList();
        }
    }

    /** Returns text in which every line ends in a line feed, and none begins with a byte order mark. */
    private static String decode(byte[] bytes, Path file) {
        String text = TextFiles.decode(bytes);
        if (text.indexOf(0) >= 0) {
            throw new BehaviorLockException(file + " is not text. Save it as CSV or tab-separated text in UTF-8.");
        }
        return text.replaceAll("\\r\\n?", "\n").replaceAll("(?m)^\\p{Cf}+", "") + "\n";
    }
}
