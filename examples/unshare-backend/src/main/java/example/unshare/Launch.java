package example.unshare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Starts the chain of programs that ends in the sandbox's pid 1. Its standard output is the trace. */
final class Launch {
    /** strace, its cat, the inner unshare and pid 1, which count towards {@code RLIMIT_NPROC}. */
    static final int OWN_PROCESSES = 4;

    private static final String ID = "65532";

    /** strace stops a new thread at every call until its first traced one, and set_robust_list is each one's first. */
    private static final String OBSERVED = "%file,clone,clone3,fork,vfork,set_robust_list,fchdir,getdents,getdents64,"
            + "fchmod,fchown,ftruncate,fallocate,fsetxattr,fremovexattr,mmap,socket,connect,bind,listen,accept,accept4,"
            + "sendto,sendmsg,sendmmsg,nanosleep,clock_nanosleep,epoll_create1,unshare,setns";

    /** Ways out of observation, and then ways to hold memory that no process's status shows. */
    private static final String REFUSED = "io_uring_setup,io_uring_enter,io_uring_register,seccomp,ptrace,"
            + "process_vm_readv,process_vm_writev,pidfd_getfd,open_by_handle_at,bpf,perf_event_open,userfaultfd,"
            + "add_key,keyctl,request_key,memfd_create,memfd_secret,shmget,msgget,semget";

    private Launch() {}

    /** The chain dies with the calling thread, since each link asks for SIGKILL when the one before it ends. */
    static Process start(Path programs) throws IOException {
        if (!System.getProperty("os.name").equals("Linux")
                || !System.getProperty("os.arch").equals("amd64")) {
            throw new IOException("this is not Linux on x86_64");
        }
        List<String> command = new ArrayList<>();
        Collections.addAll(command, programs.resolve("setpriv").toString(), "--pdeathsig=KILL");
        if (Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0)) {
            Collections.addAll(command, "--reuid=" + ID, "--regid=" + ID, "--clear-groups");
        }
        Collections.addAll(command, "unshare", "--map-user=" + ID, "--map-group=" + ID, "--keep-caps");
        Collections.addAll(command, "--mount", "--net", "--ipc", "--uts", "--cgroup");
        Collections.addAll(command, "perl", "-e", resource("common.pl"), "-e", resource("setup.pl"), "--");
        Collections.addAll(command, "strace", "-f", "-q", "-y", "-s", "4096", "--seccomp-bpf", "--pidns-translation");
        Collections.addAll(command, "--trace=" + OBSERVED + "," + REFUSED, "--inject=" + REFUSED + ":error=ENOSYS");
        Collections.addAll(command, "--signal=!SIGCHLD", "--output=|exec cat");
        Collections.addAll(command, "setpriv", "--pdeathsig=KILL", "unshare", "--pid", "--mount", "--kill-child");
        Collections.addAll(command, "perl", "-e", resource("common.pl"), "-e", resource("init.pl"));

        ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
        builder.environment().clear();
        builder.environment().put("PATH", programs.toString());
        return builder.start();
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Launch.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
