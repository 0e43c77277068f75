package dev.behaviorlock.common.files;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.text.Printable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file cannot be read or written. The message names it and says why. */
public final class FileException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    FileException(String message, @Nullable Throwable cause) {
        super(
                isHostFailure(cause) ? FailureReason.HOST_FAILURE : FailureReason.BAD_INPUT,
                Printable.line(message),
                cause);
    }

    /** The JDK names the file when the path is at fault. A full or failing disk shows while an open file is used. */
    private static boolean isHostFailure(@Nullable Throwable cause) {
        return cause != null && cause.getClass() == IOException.class;
    }

    /** Returns the error for a failed action, such as {@code read}; for an interrupted thread, a cancellation. */
    public static BehaviorLockException of(String action, Path file, IOException cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new CancelledException(Printable.line("interrupted while trying to " + action + " " + file), cause);
        }
        return new FileException("cannot " + action + " " + file + ": " + reason(cause), cause);
    }

    /** Work on a file. */
    public interface Work<T> {
        T run() throws IOException;
    }

    /** Does some work, and throws {@link #of} if it fails. */
    public static <T> T attempt(String action, Path file, Work<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw of(action, file, e);
        }
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory; check the path";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied; check the owner and mode of it and of its directory";
        }
        if (cause instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " already exists; choose another name";
        }
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }
}
