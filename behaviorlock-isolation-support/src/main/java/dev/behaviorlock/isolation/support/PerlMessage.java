package dev.behaviorlock.isolation.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** Fields for a helper script's {@code receive}. Each carries its length, so nothing is quoted or lost to a locale. */
public final class PerlMessage {
    private final ByteArrayOutputStream fields = new ByteArrayOutputStream();

    /** Adds a field. */
    public PerlMessage add(byte[] field) {
        fields.writeBytes(ByteBuffer.allocate(4).putInt(field.length).array());
        fields.writeBytes(field);
        return this;
    }

    /** Adds a field in UTF-8. */
    public PerlMessage add(String field) {
        return add(field.getBytes(StandardCharsets.UTF_8));
    }

    /** Adds a field in decimal. */
    public PerlMessage add(long field) {
        return add(Long.toString(field));
    }

    /** Adds a count and that many fields, for the script's {@code take_list}. */
    public PerlMessage addList(Collection<String> list) {
        add(list.size());
        list.forEach(this::add);
        return this;
    }

    /** Writes it to a helper, and flushes. */
    public void sendTo(OutputStream helper) throws IOException {
        helper.write(toBytes());
        helper.flush();
    }

    /** Returns the bytes to send: all the fields, as one field. */
    public byte[] toBytes() {
        return new PerlMessage().add(fields.toByteArray()).fields.toByteArray();
    }
}
