package dev.behaviorlock.isolation.bwrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Workers;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** The calls that Java lacks. JNA is loaded on first use, which is only ever on Linux. */
final class Libc {
    static final int O_RDONLY = 0;
    static final int O_PATH = 0x200000;

    private static final int O_CLOEXEC = 0x80000;
    private static final int PIDFD_SEND_SIGNAL = 424;
    private static final int PIDFD_OPEN = 434;
    private static final int SIGKILL = 9;
    private static final long LIBRARY_ROOM = 1 << 20;

    private static final class Calls {
        static {
            Native.register(Calls.class, NativeLibrary.getProcess());
        }

        static native int open(byte[] path, int flags);

        static native int close(int descriptor);

        static native int ioctl(int descriptor, long request);

        static native int fstatfs(int descriptor, long[] result);

        static native int symlink(byte[] target, byte[] path);

        static native int setfsuid(int user);

        static native int setfsgid(int group);

        static native long sysconf(int name);

        static native long syscall(long number, long first, long second, long third, long fourth);
    }

    /** Loading takes longer than starting a sandbox, so the two are done at once. */
    static void warmUp() {
        Workers.start("native", () -> {
            try {
                require();
            } catch (SetupException e) {
                // The run reports this when it first needs a call.
            }
        });
    }

    static void require() {
        try {
            clockTicksPerSecond();
        } catch (LinkageError e) {
            File directory = unpackDirectory();
            if (directory.getTotalSpace() > 0 && directory.getUsableSpace() < LIBRARY_ROOM) {
                throw new SetupException(
                        "the disk of " + directory + " is full, and a native library must be unpacked there",
                        "free some space, as by pruning the cache, or set XDG_CACHE_HOME to another disk");
            }
            throw new SetupException(
                    "JNA could not be loaded: " + e.getMessage(),
                    "set the system property jna.tmpdir to a writable directory from which programs may run");
        }
    }

    /** Returns the directory under which JNA unpacks its library. */
    private static File unpackDirectory() {
        String cache = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
        return new File(System.getProperty(
                "jna.tmpdir", cache.isBlank() ? System.getProperty("user.home") + "/.cache" : cache));
    }

    static long clockTicksPerSecond() {
        return Calls.sysconf(2);
    }

    /** How full a file system is. */
    record Usage(long bytes, boolean isFull, long files) {}

    /** An open file, namespace or process. */
    record Descriptor(int number) implements AutoCloseable {
        /** Returns the name by which this JVM reaches what it stands for. */
        String path() {
            return "/proc/self/fd/" + number;
        }

        int ioctl(long request) throws IOException {
            return checked(Calls.ioctl(number, request), "ioctl");
        }

        Usage usage() throws IOException {
            long[] fields = new long[16];
            checked(Calls.fstatfs(number, fields), "fstatfs");
            return new Usage((fields[2] - fields[3]) * fields[1], fields[3] == 0, fields[5] - fields[6]);
        }

        void kill() {
            Calls.syscall(PIDFD_SEND_SIGNAL, number, SIGKILL, 0, 0);
        }

        @Override
        public void close() {
            Calls.close(number);
        }
    }

    static Descriptor open(String path, int flags) throws IOException {
        return new Descriptor(checked(Calls.open(terminated(path.getBytes(UTF_8)), flags | O_CLOEXEC), "open " + path));
    }

    /** Unlike Java's own, this keeps the target's text as it is. */
    static int symlink(byte[] target, byte[] path) throws IOException {
        return checked(Calls.symlink(terminated(target), terminated(path)), "symlink");
    }

    /** Sets the user and group as which this thread alone uses files. */
    static void useFilesAs(int id) {
        Calls.setfsgid(id);
        Calls.setfsuid(id);
    }

    /** Returns a descriptor that names this process even after its number is reused. */
    static Descriptor openProcess(long pid) throws IOException {
        return new Descriptor(checked((int) Calls.syscall(PIDFD_OPEN, pid, 0, 0, 0), "pidfd_open"));
    }

    private static byte[] terminated(byte[] text) {
        return Arrays.copyOf(text, text.length + 1);
    }

    private static int checked(int result, String call) throws IOException {
        if (result < 0) {
            throw new IOException(call + " failed with error " + Native.getLastError());
        }
        return result;
    }
}
