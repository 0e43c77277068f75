package dev.behaviorlock.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.behaviorlock.api.release.Libraries;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes maps, lists and plain values as JSON in printable ASCII that holds no CI workflow command. */
final class JsonOutput {
    /** Stands for JSON's {@code null}. */
    static final Object NULL = new Object();

    private JsonOutput() {}

    /** Returns an object of alternating names and values. A member whose value is an empty optional is left out. */
    static Map<String, Object> object(Object... members) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            String name = (String) members[i];
            if (members[i + 1] instanceof Optional<?> optional) {
                optional.ifPresent(value -> object.put(name, value));
            } else {
                object.put(name, members[i + 1]);
            }
        }
        return object;
    }

    static Object orNull(Optional<?> value) {
        return value.isPresent() ? value.get() : NULL;
    }

    static void write(Map<String, Object> document, Appendable out) throws IOException {
        try {
            writeIndented(document, out);
        } catch (LinkageError e) {
            throw Libraries.tooOld(e);
        }
    }

    private static void writeIndented(Map<String, Object> document, Appendable out) throws IOException {
        JsonFactory factory =
                JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        try (JsonGenerator json = factory.createGenerator(new Defusing(out))) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            value(json, document);
        }
        out.append('\n');
    }

    private static void value(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> object) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : object.entrySet()) {
                json.writeFieldName(member.getKey().toString());
                value(json, member.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                value(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Number number) {
            json.writeNumber(number.longValue());
        } else if (value == null || value.equals(NULL)) {
            json.writeNull();
        } else {
            json.writeString(value.toString());
        }
    }

    /** Outside its strings JSON has no {@code ::} or {@code ##}, and inside them any character may be an escape. */
    private static final class Defusing extends Writer {
        private final Appendable out;
        private char last;
        private char beforeLast;

        Defusing(Appendable out) {
            this.out = out;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            int unwritten = offset;
            for (int i = offset; i < offset + length; i++) {
                char c = text[i];
                if (c == 0x7f
                        || (c == '#' && last == '#')
                        || (last == ':' && beforeLast == ':' && Character.isLetter(c))) {
                    out.append(new String(text, unwritten, i - unwritten));
                    out.append("\\u").append(HexFormat.of().toHexDigits(c));
                    unwritten = i + 1;
                }
                beforeLast = last;
                last = c;
            }
            out.append(new String(text, unwritten, offset + length - unwritten));
        }

        @Override
        public void flush() {
            // The caller owns the destination.
        }

        @Override
        public void close() {
            // The caller owns the destination.
        }
    }
}
