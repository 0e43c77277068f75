package dev.behaviorlock.isolation.support;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** A file of the kernel's whose lines each hold a name and its values. */
public record ProcessStatus(String text) {
    public static ProcessStatus of(Path process) throws IOException {
        return new ProcessStatus(read(process.resolve("status")));
    }

    /** Unlike a channel, this stream is not closed by an interruption. */
    public static String read(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readNBytes(Integer.MAX_VALUE), StandardCharsets.ISO_8859_1);
        }
    }

    /** Returns empty text for a file that cannot be read, such as one of a process that has ended. */
    public static String readOrEmpty(Path file) {
        try {
            return read(file);
        } catch (IOException e) {
            return "";
        }
    }

    /** Returns the words of a line. */
    public static List<String> split(String line) {
        return line.isBlank() ? List.of() : List.of(line.strip().split("[ \t\n]+"));
    }

    /** Returns the user that a helper becomes because this JVM is root, or 0 if it stays the caller. */
    public static int droppedUser() throws IOException {
        return of(Path.of("/proc/self")).words("Uid").contains("0") ? SystemFiles.WORKLOAD_ID : 0;
    }

    public List<String> words(String name) {
        String lines = "\n" + text + "\n";
        int at = Math.max(lines.indexOf("\n" + name + ":"), lines.indexOf("\n" + name + " "));
        return at < 0 ? List.of() : split(lines.substring(at + name.length() + 2, lines.indexOf('\n', at + 1)));
    }

    /** Returns the first value, or 0 if the line is missing. */
    public long number(String name) {
        List<String> words = words(name);
        return words.isEmpty() ? 0 : Long.parseLong(words.get(0));
    }
}
