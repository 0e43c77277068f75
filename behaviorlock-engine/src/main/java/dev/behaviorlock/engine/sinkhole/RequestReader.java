package dev.behaviorlock.engine.sinkhole;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one request, HTTP or not, within a bound. Whatever arrived before a failure stays there to be scanned, which is
 * why no HTTP library does this: each drops what is malformed, and a secret may be in exactly that.
 */
final class RequestReader {
    static final int MAX_BYTES = 4 << 20;

    private static final int MAX_LINE = 64 << 10;
    private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z]{3,12}) \\S.* HTTP/1\\.[01]");
    private static final byte[] CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n".getBytes(StandardCharsets.US_ASCII);

    private final InputStream in;
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private int consumed;
    private String method = "";

    RequestReader(InputStream in) {
        this.in = new BufferedInputStream(in);
    }

    /** Returns the HTTP method, or nothing when the request is not HTTP. */
    String method() {
        return method;
    }

    /** Returns what was read, without the framing of a chunked body, which could split a decoy. */
    byte[] content() {
        return content.toByteArray();
    }

    /** Reads to the end of an HTTP request, or of the stream for anything else. */
    void read(OutputStream out) throws IOException {
        Matcher request = REQUEST_LINE.matcher(line(true));
        if (!request.matches()) {
            drain();
            return;
        }
        method = request.group(1);
        Map<String, String> headers = headers();
        if (headers.getOrDefault("expect", "").equals("100-continue")) {
            out.write(CONTINUE);
            out.flush();
        }
        try {
            body(headers);
        } catch (NumberFormatException e) {
            drain();
        }
    }

    /** Reads until the peer stops, since it may have sent more than its request's framing says. */
    void drain() throws IOException {
        copy(Long.MAX_VALUE);
    }

    private void body(Map<String, String> headers) throws IOException {
        if (headers.getOrDefault("transfer-encoding", "").contains("chunked")) {
            for (long size = chunkSize(); size > 0; size = chunkSize()) {
                copy(size);
                line(false);
            }
            headers();
        } else {
            copy(Long.parseLong(headers.getOrDefault("content-length", "0")));
        }
    }

    private Map<String, String> headers() throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = line(true); !line.isEmpty(); line = line(true)) {
            String lower = line.toLowerCase(Locale.ROOT);
            int colon = lower.indexOf(':');
            if (colon > 0) {
                headers.put(
                        lower.substring(0, colon), lower.substring(colon + 1).strip());
            }
        }
        return headers;
    }

    private long chunkSize() throws IOException {
        return Long.parseLong(line(false).split(";", 2)[0].strip(), 16);
    }

    private String line(boolean keep) throws IOException {
        StringBuilder line = new StringBuilder();
        int b = 0;
        while (b != '\n' && line.length() < MAX_LINE && (b = in.read()) >= 0) {
            count(1);
            line.append((char) b);
            if (keep) {
                content.write(b);
            }
        }
        String text = line.toString().strip();
        // A framing line is a short number. Anything longer is the sender's own text.
        if (!keep && text.length() > Long.BYTES) {
            content.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
        }
        return text;
    }

    private void copy(long length) throws IOException {
        byte[] buffer = new byte[8192];
        for (long left = length; left > 0; ) {
            int read = in.read(buffer, 0, (int) Math.min(buffer.length, left));
            if (read < 0) {
                return;
            }
            content.write(buffer, 0, read);
            count(read);
            left -= read;
        }
    }

    private void count(int bytes) throws IOException {
        consumed += bytes;
        if (consumed > MAX_BYTES) {
            throw new IOException("the request is larger than the sinkhole scans");
        }
    }
}
