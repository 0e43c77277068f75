package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.profile.BehaviorType;

/** A type of behavior with one of its operations. */
record ActKind(BehaviorType type, String operation) {
    static final ActKind READ = new ActKind(BehaviorType.FILESYSTEM_READ, "read");
    static final ActKind INSPECT = new ActKind(BehaviorType.FILESYSTEM_READ, "inspect");
    static final ActKind LIST = new ActKind(BehaviorType.FILESYSTEM_ENUMERATE, "list");
    static final ActKind WRITE = new ActKind(BehaviorType.FILESYSTEM_WRITE, "write");
    static final ActKind MKDIR = new ActKind(BehaviorType.FILESYSTEM_WRITE, "mkdir");
    static final ActKind RENAME_TO = new ActKind(BehaviorType.FILESYSTEM_WRITE, "rename");
    static final ActKind LINK = new ActKind(BehaviorType.FILESYSTEM_WRITE, "link");
    static final ActKind SYMLINK = new ActKind(BehaviorType.FILESYSTEM_WRITE, "symlink");
    static final ActKind TRUNCATE = new ActKind(BehaviorType.FILESYSTEM_TRUNCATE, "truncate");
    static final ActKind MAP = new ActKind(BehaviorType.FILESYSTEM_TRUNCATE, "map");
    static final ActKind DELETE = new ActKind(BehaviorType.FILESYSTEM_DELETE, "delete");
    static final ActKind RENAME_FROM = new ActKind(BehaviorType.FILESYSTEM_DELETE, "rename");
    static final ActKind CHMOD = new ActKind(BehaviorType.FILESYSTEM_PERMISSION, "chmod");
    static final ActKind CHOWN = new ActKind(BehaviorType.FILESYSTEM_PERMISSION, "chown");
    static final ActKind ATTRIBUTES = new ActKind(BehaviorType.FILESYSTEM_PERMISSION, "attributes");
    static final ActKind EXEC = new ActKind(BehaviorType.PROCESS_EXEC, "exec");
    static final ActKind SEARCH = new ActKind(BehaviorType.PROCESS_EXEC, "search");
    static final ActKind FORK = new ActKind(BehaviorType.PROCESS_CREATE, "fork");
    static final ActKind MEMFD = new ActKind(BehaviorType.PROCESS_MEMORY, "memfd");
    static final ActKind EXEC_DESCRIPTOR = new ActKind(BehaviorType.PROCESS_MEMORY, "exec-descriptor");
    static final ActKind TRACE = new ActKind(BehaviorType.PROCESS_TRACE, "trace");
    static final ActKind SURVIVE = new ActKind(BehaviorType.PROCESS_SURVIVOR, "running");
    static final ActKind SOCKET = new ActKind(BehaviorType.NETWORK_SOCKET, "socket");
    static final ActKind CONNECT = new ActKind(BehaviorType.NETWORK_CONNECT, "connect");
    static final ActKind SEND = new ActKind(BehaviorType.NETWORK_SEND, "send");
    static final ActKind BIND = new ActKind(BehaviorType.NETWORK_BIND, "bind");
    static final ActKind LISTEN = new ActKind(BehaviorType.NETWORK_BIND, "listen");
    static final ActKind ACCEPT = new ActKind(BehaviorType.NETWORK_ACCEPT, "accept");
    static final ActKind QUERY = new ActKind(BehaviorType.NETWORK_DNS, "query");
    static final ActKind READ_VARIABLE = new ActKind(BehaviorType.ENVIRONMENT_READ, "read");
    static final ActKind LIST_VARIABLES = new ActKind(BehaviorType.ENVIRONMENT_LIST, "list");
    static final ActKind CLOCK = new ActKind(BehaviorType.TIME_CLOCK, "clock");
    static final ActKind SLEEP = new ActKind(BehaviorType.TIME_CLOCK, "sleep");

    boolean is(ActKind other) {
        return operation.equals(other.operation) && type.equals(other.type);
    }

    /** Returns whether it only looks at a path. */
    boolean looks() {
        return type.equals(BehaviorType.FILESYSTEM_READ) || type.equals(BehaviorType.FILESYSTEM_ENUMERATE);
    }
}
