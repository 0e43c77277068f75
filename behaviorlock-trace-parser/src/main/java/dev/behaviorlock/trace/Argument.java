package dev.behaviorlock.trace;

import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.RawValue;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** An argument of a system call, or a field or element of one. Instances are immutable. */
public final class Argument {
    private final RawValue value;

    Argument(RawValue value) {
        this.value = value;
    }

    /** Returns the name that strace gave it, such as {@code flags} or {@code sin_port}. */
    public Optional<String> name() {
        return Optional.of(value.name()).filter(name -> !name.isEmpty());
    }

    /** Returns the bytes of a string, with its escapes undone. */
    public Optional<byte[]> bytes() {
        return Optional.ofNullable(value.string()).map(text -> text.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Returns a string as text. A byte that is not UTF-8 is written {@code \xNN}, and a backslash is doubled. */
    public Optional<String> string() {
        return Optional.ofNullable(value.string()).map(Bytes::show);
    }

    /** Returns whether strace left out the end of this string, array or structure. */
    public boolean isCut() {
        return value.isCut();
    }

    /** Returns the number that it is or begins with, such as a descriptor, a mode or an address. */
    public Optional<Long> number() {
        return Optional.ofNullable(value.number());
    }

    /** Returns what {@code -y} says that a descriptor is, written as {@link #string()} writes text. */
    public Optional<String> annotation() {
        return Optional.ofNullable(value.annotation()).map(Bytes::show);
    }

    /** Returns whether it names a constant, alone or among flags. */
    public boolean has(String constant) {
        return !constant.isEmpty() && !value.isString() && value.has(constant, 0);
    }

    /** Returns the parts of an array, a structure or a macro such as {@code htons(53)}; otherwise none. */
    public List<Argument> elements() {
        return value.children().stream().map(Argument::new).toList();
    }

    /** Returns the field of a structure that has this name. */
    public Optional<Argument> field(String name) {
        return elements().stream()
                .filter(part -> part.value.name().equals(name))
                .findFirst();
    }

    /** Returns it as strace wrote it, without its name. */
    @Override
    public String toString() {
        return Bytes.decode(value.text());
    }
}
