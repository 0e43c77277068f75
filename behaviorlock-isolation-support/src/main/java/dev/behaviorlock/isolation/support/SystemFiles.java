package dev.behaviorlock.isolation.support;

import java.util.LinkedHashMap;
import java.util.Map;

/** The sandbox's own accounts and name service, the same in every backend. */
public final class SystemFiles {
    /** The workload's user and group. */
    public static final int WORKLOAD_ID = 65532;

    /** The sandbox's host name. */
    public static final String HOST_NAME = "runner";

    /** Returns the text of each file by its path. */
    public static Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        texts.put(
                "/etc/passwd",
                "root:x:0:0:root:/root:/usr/sbin/nologin\nrunner:x:" + WORKLOAD_ID + ":" + WORKLOAD_ID
                        + ":runner:/home/runner:/bin/sh\n");
        texts.put("/etc/group", "root:x:0:\nrunner:x:" + WORKLOAD_ID + ":\n");
        texts.put("/etc/hosts", "127.0.0.1 localhost " + HOST_NAME + "\n::1 localhost\n");
        texts.put("/etc/resolv.conf", "nameserver 127.0.0.1\n");
        texts.put("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n");
        return texts;
    }
}
