# Makes in the guest what an engine makes of a container, starts the relay beside it and the agent in it, and turns the
# machine off when the agent ends. VirtualMachine.java sends the plan.
my ($seed, $host_name, $memory, $processes, $descriptors, $capabilities, $scratch_options, $path, $killed, @lists) = receive();
my %files = take_list(\@lists);
my @scratch = take_list(\@lists);
my @agent = take_list(\@lists);
my @relay = take_list(\@lists);
my ($RDONLY, $NOSUID, $NODEV, $NOEXEC, $REMOUNT, $BIND, $MOVE) = (1, 2, 4, 8, 0x20, 0x1000, 0x2000);
my ($NEW_MOUNTS, $NEW_CGROUP, $NEW_PIDS) = (0x20000, 0x2000000, 0x20000000);
umask 022;

sub put {
    my ($file, $text) = @_;
    open my $handle, '>', $file or die "$file: $!\n";
    defined syswrite $handle, $text or die "$file: $!\n";
}

sub make_path {
    my $made = '';
    mkdir $made .= "/$_" for grep { length } split m{/}, $_[0];
}

sub mount {
    my ($source, $target, $type, $flags, $options) = @_;
    attempt('mount', "$source", "$target", $type // 0, $flags, $options // 0) == 0 or die "mounting $target: $!\n";
}

sub prepare_kernel {
    my ($RNDADDENTROPY, $RNDRESEEDCRNG, $AF_INET, $SOCK_DGRAM, $SIOCSIFFLAGS, $UP) = (0x40085203, 0x5207, 2, 2, 0x8914, 1);
    open my $random, '>', '/dev/urandom' or die "/dev/urandom: $!\n";
    ioctl $random, $RNDADDENTROPY, my $entropy = pack 'l l/a', 8 * length $seed, $seed or die "seeding: $!\n";
    ioctl $random, $RNDRESEEDCRNG, 0 or die "reseeding: $!\n";
    socket my $socket, $AF_INET, $SOCK_DGRAM, 0 or die "socket: $!\n";
    ioctl $socket, $SIOCSIFFLAGS, my $interface = pack 'a16 S x22', 'lo', $UP or die "loopback: $!\n";
    call('sethostname', $host_name, length $host_name);
    make_path($_) for '/proc', '/cgroup';
    mount('proc', '/proc', 'proc', 0);
    put('/proc/sys/kernel/modules_disabled', 1);
    # Otherwise a request for more than the machine has would fail quietly, and never reach the limit that is reported.
    put('/proc/sys/vm/overcommit_memory', 1);
    mount('cgroup2', '/cgroup', 'cgroup2', 0);
    put('/cgroup/cgroup.subtree_control', '+memory +pids');
    make_path('/cgroup/sandbox');
    put('/cgroup/sandbox/memory.max', $memory);
    put('/cgroup/sandbox/pids.max', $processes);
}

# An overlay of two lower layers adds the mount points and the system's files to the image, and cannot be written.
sub make_root {
    make_path("/added$_") for '/etc', '/proc', '/sys/fs/cgroup', '/dev/shm', @scratch;
    put("/added$_", $files{$_}) for keys %files;
    my @devices = qw(null zero full random urandom);
    put("/added/dev/$_", '') for @devices;
    my %links = (fd => '', stdin => '/0', stdout => '/1', stderr => '/2');
    symlink "/proc/self/fd$links{$_}", "/added/dev/$_" for keys %links;
    make_path('/new');
    mount('overlay', '/new', 'overlay', $RDONLY | $NOSUID | $NODEV, 'lowerdir=/added:/image');
    mount("/dev/$_", "/new/dev/$_", undef, $BIND) for @devices;
    for my $directory (@scratch) {
        make_path("/new$directory");
        mount('tmpfs', "/new$directory", 'tmpfs', $NOSUID | $NODEV, $scratch_options);
    }
    mount('proc', '/new/proc', 'proc', $RDONLY | $NOSUID | $NODEV | $NOEXEC);
    mount('cgroup2', '/new/sys/fs/cgroup', 'cgroup2', $NOSUID | $NODEV | $NOEXEC);
    mount('', '/new/sys/fs/cgroup', undef, $REMOUNT | $BIND | $RDONLY | $NOSUID | $NODEV | $NOEXEC);
    chdir '/new' or die "/new: $!\n";
    mount('.', '/', undef, $MOVE);
    chroot '.' and chdir '/' or die "chroot: $!\n";
}

sub become_agent {
    my ($RLIMIT_NPROC, $RLIMIT_NOFILE, $PR_CAPBSET_DROP, $PR_SET_NO_NEW_PRIVS) = (6, 7, 24, 38);
    put('/cgroup/sandbox/cgroup.procs', 0);
    call('unshare', $NEW_MOUNTS | $NEW_CGROUP);
    make_root();
    call('prlimit64', 0, $RLIMIT_NOFILE, pack('QQ', ($descriptors) x 2), 0);
    call('prlimit64', 0, $RLIMIT_NPROC, pack('QQ', ($processes) x 2), 0);
    attempt('prctl', $PR_CAPBSET_DROP, $_, 0, 0, 0) for grep { !($capabilities >> $_ & 1) } 0 .. 63;
    call('prctl', $PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    %ENV = (PATH => $path);
    exec 'perl', @agent or die "perl: $!\n";
}

sub become_relay {
    my $O_RDWR = 2;
    sysopen my $port, '/relay-port', $O_RDWR or die "the relay's port: $!\n";
    call('dup3', fileno $port, $_, 0) for 0, 1;
    exec $^X, @relay or die "perl: $!\n";
}

prepare_kernel();
my $relay = @relay ? fork // die "fork: $!\n" : -1;
become_relay() if $relay == 0;
call('unshare', $NEW_PIDS);
my $agent = fork // die "fork: $!\n";
become_agent() if $agent == 0;

# A port gives the host no end of file, so only the machine's end tells it that the agent or the relay was lost.
1 while wait == $relay && $? == 0;
open my $events, '<', '/cgroup/sandbox/memory.events' or die "memory.events: $!\n";
print STDERR "$killed\n" if grep { /^oom_kill [1-9]/ } <$events>;
# The console is written in the background.
select undef, undef, undef, 0.2;
my ($MAGIC, $SECOND_MAGIC, $RESTART) = (0xfee1dead, 0x28121969, 0x1234567);
call('reboot', $MAGIC, $SECOND_MAGIC, $RESTART, 0);
