package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.RawValue;
import java.util.HashMap;
import java.util.Map;

/** What an open asks for. */
record OpenFlags(
        boolean reads,
        boolean writes,
        boolean lists,
        boolean follows,
        boolean exclusive,
        boolean anonymous,
        boolean closesOnExec) {
    private static final OpenFlags CREAT = new OpenFlags(false, true, false, true, false, false, false);

    /** Remembers the few combinations that a trace has, by their text. */
    static final class Reader {
        private static final int MAX_KNOWN = 1024;

        private final Map<String, OpenFlags> known = new HashMap<>();

        OpenFlags of(Call call) {
            int index = call.syscall().flags();
            if (index < 0) {
                return CREAT;
            }
            String text = call.word(index);
            OpenFlags flags = known.get(text);
            if (flags == null) {
                RawValue value = call.value(index);
                flags = read(value.isStructure() ? value.field("flags") : value);
                if (known.size() < MAX_KNOWN && text.length() < MAX_KNOWN) {
                    known.put(text, flags);
                }
            }
            return flags;
        }
    }

    /** The bits, needed only for {@code -X raw}, are those of x86. */
    private static OpenFlags read(RawValue flags) {
        boolean pathOnly = flags.has("O_PATH", 0x200000);
        boolean anonymous = flags.has("O_TMPFILE", 0x410000);
        boolean directory = !anonymous && flags.has("O_DIRECTORY", 0x10000);
        boolean creates = flags.has("O_CREAT", 0x40);
        boolean exclusive = creates && flags.has("O_EXCL", 0x80);
        boolean truncates = flags.has("O_TRUNC", 0x200);
        boolean writeOnly = flags.has("O_WRONLY", 1);
        boolean writes = writeOnly || flags.has("O_RDWR", 2) || flags.has("O_ACCMODE", 3) || creates || truncates;
        return new OpenFlags(
                !(pathOnly || directory || writeOnly || exclusive || truncates || anonymous),
                writes && !pathOnly,
                // This is how opendir asks; a failed listing shows nothing else.
                directory && !pathOnly && flags.has("O_NONBLOCK", 0x800),
                !exclusive && !flags.has("O_NOFOLLOW", 0x20000),
                exclusive,
                anonymous,
                flags.has("O_CLOEXEC", 0x80000));
    }
}
