package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.RawValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls on sockets. */
final class NetworkCalls {
    private static final int MAX_SOCKETS = 16_384;
    private static final int MAX_PLUMBING = 256;
    private static final int FIRST_EPHEMERAL_PORT = 32768;
    private static final int LAST_EPHEMERAL_PORT = 60999;

    private final RunState run;
    private final Processes processes;
    private final SinkholeLog sinkhole;

    /** By what {@code -y} calls them, which stays right in a trace that does not show dup and close. */
    private final Map<String, TracedSocket> byInode = new LinkedHashMap<>();

    private boolean ephemeralPorts;

    NetworkCalls(RunState run, Processes processes, SinkholeLog sinkhole) {
        this.run = run;
        this.processes = processes;
        this.sinkhole = sinkhole;
    }

    void socket(Task task, Call call) {
        String family = Address.family(call.value(0));
        RawValue type = call.value(1);
        String kind = ControlCalls.constant(type.text()).split("\\|", -1)[0];
        Long number = type.number();
        if (!kind.startsWith("SOCK_") && number != null) {
            kind = List.of("other", "stream", "dgram", "raw", "rdm", "seqpacket")
                    .get((int) ((number & 7) % 6));
        }
        kind = kind.replace("SOCK_", "").toLowerCase(Locale.ROOT);
        TracedSocket socket = new TracedSocket();
        socket.datagram = !kind.equals("stream");
        PendingBehavior entry =
                run.ledger.traced(task.process, ActKind.SOCKET, run.targets.exact(family + " " + kind), call);
        socket.madeBy(entry);
        ProcessActivity activity = processes.activity(task.process);
        if (entry != null && family.equals(Address.NETLINK)) {
            // getaddrinfo asks for the interfaces, before or after its query.
            if (activity.resolves) {
                entry.count--;
            } else if (activity.plumbing.size() < MAX_PLUMBING) {
                activity.plumbing.add(entry);
            }
        }
        opened(task, call, socket, type.has("SOCK_CLOEXEC", 0x80000));
    }

    private void opened(Task task, Call call, TracedSocket socket, boolean closesOnExec) {
        if (!call.succeeded()) {
            return;
        }
        task.descriptors.set((int) call.result(), socket, closesOnExec);
        String inode = call.resultAnnotation();
        if (inode != null && inode.startsWith("socket:")) {
            byInode.put(inode, socket);
            if (byInode.size() > MAX_SOCKETS) {
                byInode.remove(byInode.keySet().iterator().next());
            }
        }
    }

    private TracedSocket socketOf(Task task, Call call) {
        String inode = call.annotation(0);
        Object known = inode != null && inode.startsWith("socket:")
                ? byInode.get(inode)
                : task.descriptors.get(call.leadingDescriptor());
        return known instanceof TracedSocket socket ? socket : new TracedSocket();
    }

    /** Returns whether a write is worth reading: nearly all go to files and pipes. */
    boolean isToSocket(Task task, Call call) {
        return task.descriptors.get(call.leadingDescriptor()) instanceof TracedSocket;
    }

    void option(Task task, Call call) {
        if (call.has(2, "IP_RECVERR", 0) || call.has(2, "IPV6_RECVERR", 0)) {
            socketOf(task, call).reportsErrors = true;
        }
    }

    void connect(Task task, Call call) {
        TracedSocket socket = socketOf(task, call);
        Address address = Address.of(call.value(1));
        if (address == null) {
            unread(task, ActKind.CONNECT, call);
            return;
        }
        socket.peer = address.family().equals(Address.UNSPECIFIED) ? null : address;
        if (isSilent(address)) {
            return;
        }
        if (isCache(address) || (socket.datagram && isSorted(address))) {
            socket.explained();
            return;
        }
        PendingBehavior entry = reach(task, ActKind.CONNECT, address, call);
        if (isResolver(task, socket, address)) {
            // It stands until a query is seen on this very socket: one sent with write() may not be in the trace.
            socket.madeBy(entry);
            sinkhole.connectedToResolver(task.process, entry);
        }
    }

    /**
     * getaddrinfo sorts its answers by connecting to no real port. Any other address may be sent to with write(), which
     * our captures do not trace; what goes to one of the sinkhole's answers is in its log.
     */
    private boolean isSorted(Address address) {
        return address.isInet()
                && (address.port() == 0 || address.port() == 65535)
                && (run.supplied
                        || address.isLoopback()
                        || address.host().equals("0.0.0.0")
                        || address.host().equals("::")
                        || !sinkhole.nameOf(address.host()).equals(address.host()));
    }

    private static boolean isSilent(Address address) {
        return address.family().equals(Address.UNSPECIFIED) || address.family().equals(Address.NETLINK);
    }

    private static boolean isCache(Address address) {
        return address.family().equals(Address.UNIX)
                && NameLookups.isCache(address.host())
                && !address.host().contains("..");
    }

    /** A name server elsewhere is a host like any other, unless the C library took it from someone's resolv.conf. */
    private boolean isResolver(Task task, TracedSocket socket, Address address) {
        boolean configured =
                run.supplied && socket.reportsErrors && processes.activity(task.process).readResolverSettings;
        boolean local = run.supplied ? address.isLoopback() : address.isThisHost();
        return address.port() == NameLookups.PORT && (local || configured);
    }

    void send(Task task, Call call) {
        TracedSocket socket = socketOf(task, call);
        switch (call.syscall().name()) {
            case "sendmsg" -> message(task, socket, call.value(1), call);
            case "sendmmsg" -> {
                List<RawValue> messages = call.value(1).children();
                for (RawValue one : messages) {
                    message(task, socket, one.field("msg_hdr"), call);
                }
                if (call.value(1).isCut() || (messages.isEmpty() && call.succeeded() && call.result() > 0)) {
                    unread(task, ActKind.SEND, call);
                }
            }
            case "writev" -> sent(task, socket, null, pieces(call.value(1)), call);
            default -> sent(task, socket, Address.of(call.value(4)), List.of(call.value(1)), call);
        }
    }

    private void message(Task task, TracedSocket socket, RawValue header, Call call) {
        if (header.isStructure()) {
            sent(task, socket, Address.of(header.field("msg_name")), pieces(header.field("msg_iov")), call);
        } else {
            unread(task, ActKind.SEND, call);
        }
    }

    private static List<RawValue> pieces(RawValue vector) {
        return vector.children().stream().map(piece -> piece.field("iov_base")).toList();
    }

    private void sent(Task task, TracedSocket socket, @Nullable Address named, List<RawValue> pieces, Call call) {
        Address address = named != null ? named : socket.peer;
        if (address != null && (isSilent(address) || isCache(address))) {
            return;
        }
        StringBuilder data = new StringBuilder();
        boolean cut = false;
        for (RawValue piece : pieces) {
            String text = piece.string();
            data.append(cut || text == null ? "" : text);
            cut |= piece.isCut();
        }
        Set<String> decoys = run.decoys.find(data.toString());
        NameLookups.Question question = NameLookups.question(data.toString(), cut);
        if (question != null && (address == null || address.isInet())) {
            query(task, question, decoys, call);
            if (address == null || isResolver(task, socket, address)) {
                socket.explained();
                return;
            }
        }
        PendingBehavior entry = address == null ? null : reach(task, ActKind.SEND, address, call);
        if (entry != null) {
            entry.carried(decoys);
        }
    }

    private void query(Task task, NameLookups.Question question, Set<String> decoys, Call call) {
        PendingBehavior entry = run.ledger.traced(task.process, ActKind.QUERY, run.host(question.name()), call);
        ProcessActivity activity = processes.activity(task.process);
        if (entry != null) {
            run.sequences.usedNetwork(
                    activity.lineage, entry.trait("cut", question.cut()).carried(decoys));
        }
        sinkhole.queried(NameLookups.lowerCase(question.name()));
        activity.resolves = true;
        activity.plumbing.forEach(explained -> explained.count--);
        activity.plumbing.clear();
    }

    private @Nullable PendingBehavior reach(Task task, ActKind act, Address address, Call call) {
        if (address.isInet()) {
            sinkhole.addressed(address, task.process);
        }
        PendingBehavior entry = run.ledger.traced(task.process, act, target(task, address), call);
        if (entry != null && address.isInet()) {
            run.sequences.usedNetwork(processes.activity(task.process).lineage, entry);
        }
        return entry;
    }

    void bind(Task task, Call call) {
        TracedSocket socket = socketOf(task, call);
        Address address = Address.of(call.value(1));
        if (address == null) {
            unread(task, ActKind.BIND, call);
        } else if (!isSilent(address)) {
            socket.local = address;
            boolean anyPort = address.isInet() && address.port() == 0;
            ephemeralPorts |= anyPort;
            PendingBehavior entry = run.ledger.traced(task.process, ActKind.BIND, target(task, address), call);
            if (anyPort && socket.datagram) {
                socket.madeBy(entry);
            }
        }
    }

    void listen(Task task, Call call) {
        ephemeralPorts |= socketOf(task, call).local == null;
        run.ledger.traced(task.process, ActKind.LISTEN, local(task, call), call);
    }

    void accept(Task task, Call call) {
        if (call.succeeded()) {
            run.ledger.traced(task.process, ActKind.ACCEPT, local(task, call), call);
            opened(task, call, new TracedSocket(), call.has(3, "SOCK_CLOEXEC", 0x80000));
        }
    }

    private Target local(Task task, Call call) {
        Address address = socketOf(task, call).local;
        return address == null ? run.targets.exact("(unbound)") : target(task, address);
    }

    private Target target(Task task, Address address) {
        if (address.family().equals(Address.UNIX)) {
            Target name = address.host().startsWith("@")
                    ? run.targets.name(address.host(), task.process.step)
                    : run.targets.path(
                            run.tree.resolve(task, task.directory.path, address.host(), true), task.process.step);
            return new Target("unix:" + name.unfolded(), "unix:" + name.folded(), name.decoys());
        }
        if (!address.isInet()) {
            return run.targets.exact(address.family());
        }
        Target host = run.host(sinkhole.nameOf(address.host()));
        String exact = Address.join(host.unfolded(), Integer.toString(address.port()));
        boolean ephemeral = ephemeralPorts
                && (address.isThisHost() || address.host().matches("0\\.0\\.0\\.0|::"))
                && address.port() >= FIRST_EPHEMERAL_PORT
                && address.port() <= LAST_EPHEMERAL_PORT;
        return new Target(exact, ephemeral ? Address.join(host.unfolded(), "<port>") : exact, host.decoys());
    }

    /** Records a call whose address the kernel could read and the tracer could not. */
    private void unread(Task task, ActKind act, Call call) {
        if (call.outcome() != CallOutcome.UNKNOWN && !call.failedWith("EFAULT") && !call.failedWith("EINVAL")) {
            run.ledger.traced(task.process, act, run.targets.exact(Paths.UNKNOWN), call);
        }
    }
}
