package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.profile.BehaviorType;

/** A type of behavior with one of its operations. */
record Act(BehaviorType type, String operation) {
    static final Act READ = new Act(BehaviorType.FILESYSTEM_READ, "read");
    static final Act INSPECT = new Act(BehaviorType.FILESYSTEM_READ, "inspect");
    static final Act LIST = new Act(BehaviorType.FILESYSTEM_ENUMERATE, "list");
    static final Act WRITE = new Act(BehaviorType.FILESYSTEM_WRITE, "write");
    static final Act MKDIR = new Act(BehaviorType.FILESYSTEM_WRITE, "mkdir");
    static final Act RENAME_TO = new Act(BehaviorType.FILESYSTEM_WRITE, "rename");
    static final Act LINK = new Act(BehaviorType.FILESYSTEM_WRITE, "link");
    static final Act SYMLINK = new Act(BehaviorType.FILESYSTEM_WRITE, "symlink");
    static final Act TRUNCATE = new Act(BehaviorType.FILESYSTEM_TRUNCATE, "truncate");
    static final Act MAP = new Act(BehaviorType.FILESYSTEM_TRUNCATE, "map");
    static final Act DELETE = new Act(BehaviorType.FILESYSTEM_DELETE, "delete");
    static final Act RENAME_FROM = new Act(BehaviorType.FILESYSTEM_DELETE, "rename");
    static final Act CHMOD = new Act(BehaviorType.FILESYSTEM_PERMISSION, "chmod");
    static final Act CHOWN = new Act(BehaviorType.FILESYSTEM_PERMISSION, "chown");
    static final Act ATTRIBUTES = new Act(BehaviorType.FILESYSTEM_PERMISSION, "attributes");
    static final Act EXEC = new Act(BehaviorType.PROCESS_EXEC, "exec");
    static final Act SEARCH = new Act(BehaviorType.PROCESS_EXEC, "search");
    static final Act FORK = new Act(BehaviorType.PROCESS_CREATE, "fork");
    static final Act MEMFD = new Act(BehaviorType.PROCESS_MEMORY, "memfd");
    static final Act EXEC_DESCRIPTOR = new Act(BehaviorType.PROCESS_MEMORY, "exec-descriptor");
    static final Act TRACE = new Act(BehaviorType.PROCESS_TRACE, "trace");
    static final Act SURVIVE = new Act(BehaviorType.PROCESS_SURVIVOR, "running");
    static final Act SOCKET = new Act(BehaviorType.NETWORK_SOCKET, "socket");
    static final Act CONNECT = new Act(BehaviorType.NETWORK_CONNECT, "connect");
    static final Act SEND = new Act(BehaviorType.NETWORK_SEND, "send");
    static final Act BIND = new Act(BehaviorType.NETWORK_BIND, "bind");
    static final Act LISTEN = new Act(BehaviorType.NETWORK_BIND, "listen");
    static final Act ACCEPT = new Act(BehaviorType.NETWORK_ACCEPT, "accept");
    static final Act QUERY = new Act(BehaviorType.NETWORK_DNS, "query");
    static final Act READ_VARIABLE = new Act(BehaviorType.ENVIRONMENT_READ, "read");
    static final Act LIST_VARIABLES = new Act(BehaviorType.ENVIRONMENT_LIST, "list");
    static final Act CLOCK = new Act(BehaviorType.TIME_CLOCK, "clock");
    static final Act SLEEP = new Act(BehaviorType.TIME_CLOCK, "sleep");

    boolean is(Act other) {
        return operation.equals(other.operation) && type.equals(other.type);
    }

    /** Returns whether it only looks at a path. */
    boolean looks() {
        return type.equals(BehaviorType.FILESYSTEM_READ) || type.equals(BehaviorType.FILESYSTEM_ENUMERATE);
    }
}
