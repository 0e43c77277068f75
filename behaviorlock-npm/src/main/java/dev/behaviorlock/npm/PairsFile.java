package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a list of pairs as people and spreadsheets save it. */
final class PairsFile {
    private static final long MAX_BYTES = 64 << 20;
    /** Spaces and what is invisible, which pasting and joining files leave around a cell. */
    private static final Pattern BLANKS = Pattern.compile("^[\\h\\p{Cf}]+|[\\h\\p{Cf}]+$");

    private PairsFile() {}

    static List<VersionPair> read(Path file) {
        List<List<String>> rows = decode(RegularFiles.read(file, MAX_BYTES), file)
                .lines()
                .map(PairsFile::cells)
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
            pairs.add(VersionPair.of(cell(row, older), cell(row, newer)));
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

    /** Splits at the first separator that follows a cell, so that a remark may hold the others. */
    private static List<String> cells(String line) {
        String outsideQuotes = line.replaceAll("\"[^\"]*\"", "q");
        boolean spaced = outsideQuotes.matches("\\h*[^\\h,;|]+@[^\\h,;|]+ +[^\\h,;|].*");
        Matcher found = Pattern.compile("[\\t,;|]").matcher(outsideQuotes);
        char separator = !spaced && found.find() ? found.group().charAt(0) : ' ';
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= line.length(); i++) {
            char c = i < line.length() ? line.charAt(i) : separator;
            if (c == '"') {
                quoted = !quoted;
            } else if (c != separator || (quoted && i < line.length())) {
                cell.append(c);
            } else if (separator != ' ' || !cell.isEmpty()) {
                cells.add(BLANKS.matcher(cell).replaceAll(""));
                cell.setLength(0);
            }
        }
        return cells;
    }

    private static String decode(byte[] bytes, Path file) {
        String text = TextFiles.decode(bytes);
        if (text.indexOf(0) >= 0) {
            throw new BehaviorLockException(file + " is not text. Save it as CSV or tab-separated text in UTF-8.");
        }
        return text;
    }
}
