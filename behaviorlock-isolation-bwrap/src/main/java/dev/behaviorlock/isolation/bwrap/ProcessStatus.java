package dev.behaviorlock.isolation.bwrap;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** A file of the kernel's whose lines each hold a name and its values. */
record ProcessStatus(String text) {
    static ProcessStatus of(Path process) throws IOException {
        return new ProcessStatus(read(process.resolve("status")));
    }

    /** Unlike a channel, this stream is not closed by an interruption. */
    static String read(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readNBytes(Integer.MAX_VALUE), StandardCharsets.ISO_8859_1);
        }
    }

    static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(line); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return words;
    }

    List<String> words(String name) {
        String lines = "\n" + text + "\n";
        int at = Math.max(lines.indexOf("\n" + name + ":"), lines.indexOf("\n" + name + " "));
        return at < 0 ? List.of() : split(lines.substring(at + name.length() + 2, lines.indexOf('\n', at + 1)));
    }

    /** Returns the first value, or 0 if the line is missing. */
    long number(String name) {
        List<String> words = words(name);
        return words.isEmpty() ? 0 : Long.parseLong(words.get(0));
    }
}
