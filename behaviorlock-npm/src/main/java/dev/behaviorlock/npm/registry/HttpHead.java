package dev.behaviorlock.npm.registry;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The first line and the headers of an HTTP/1.1 request or response. */
public record HttpHead(String firstLine, Map<String, String> headers) {
    private static final int MAX_LINE = 16 * 1024;
    private static final int MAX_HEADERS = 200;

    /** Reads a bounded head, and not a byte more. */
    public static HttpHead read(InputStream input) throws IOException {
        String first = line(input);
        Map<String, String> headers = new HashMap<>();
        for (int count = 0; count < MAX_HEADERS; count++) {
            String line = line(input);
            if (line.isEmpty()) {
                return new HttpHead(first, headers);
            }
            int colon = line.indexOf(':');
            if (colon > 0) {
                headers.put(
                        line.substring(0, colon).toLowerCase(Locale.ROOT),
                        line.substring(colon + 1).strip());
            }
        }
        throw new ProtocolException("too many headers");
    }

    /** Returns a header by its lower-case name, or nothing. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    int status() throws ProtocolException {
        String[] words = firstLine.split(" ", 3);
        if (words.length < 2 || !words[0].startsWith("HTTP/1.") || !words[1].matches("[1-5][0-9][0-9]")) {
            throw new ProtocolException("the answer is not HTTP");
        }
        return Integer.parseInt(words[1]);
    }

    static String line(InputStream input) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = input.read(); c != '\n'; c = input.read()) {
            if (c < 0) {
                throw new EOFException("the connection was closed early");
            }
            if (line.length() == MAX_LINE) {
                throw new ProtocolException("a header is too long");
            }
            if (c != '\r') {
                line.append((char) c);
            }
        }
        return line.toString();
    }
}
