package dev.behaviorlock.trace.syntax;

/**
 * A system call's meaning and the positions of its arguments; a position is -1 where there is no such argument.
 *
 * @param directory the descriptor that the path is relative to, or that is acted on when there is no path
 * @param follows whether a link in the last place is followed unless a flag says otherwise
 */
public record Syscall(
        String name, Kind kind, int directory, int path, int flags, boolean follows, int newDirectory, int newPath) {
    static final Syscall NONE = plain("", Kind.IGNORED);

    static Syscall plain(String name, Kind kind) {
        return new Syscall(name, kind, -1, -1, -1, true, -1, -1);
    }

    /** Calls of one kind differ only in where their arguments are. */
    public enum Kind {
        UNKNOWN,
        IGNORED,
        OPEN,
        INSPECT,
        READLINK,
        LIST,
        MKDIR,
        MKNOD,
        DELETE,
        RENAME,
        LINK,
        SYMLINK,
        TRUNCATE,
        MAP,
        CHMOD,
        CHOWN,
        ATTRIBUTES,
        CHDIR,
        CLOSE,
        CLOSE_RANGE,
        DUP,
        CONTROL,
        PAIR,
        CLONE,
        UNSHARE,
        EXEC,
        EXIT,
        MEMFD,
        TRACE,
        ESCAPE,
        PRCTL,
        URING,
        EVENT_LOOP,
        CLOCK,
        SLEEP,
        SOCKET,
        SOCKET_OPTION,
        CONNECT,
        SEND,
        WRITE,
        BIND,
        LISTEN,
        ACCEPT
    }
}
