# The sandbox's pid 1. It tells the JVM where it is through the trace, by calls on names that do not exist.
# It keeps its capabilities, which closes its memory and descriptors to the steps.
my ($PR_SET_SECCOMP, $PR_SET_NO_NEW_PRIVS) = (22, 38);
my %RLIMIT = (file => 1, core => 4, processes => 6, descriptors => 7, queues => 12);

sub announce { chdir "/.$_[0]" }
sub limit { call('setrlimit', $RLIMIT{$_[0]}, pack 'QQ', $_[1], $_[1]) }

# The guards that strace cannot inject, as a classic BPF program. A trap or a kill shows in the trace; an error does not.
sub guards {
    my ($may_fork) = @_;
    my ($EQUALS, $AT_LEAST, $HAS_BIT) = (0x15, 0x35, 0x45);
    my ($KILL, $TRAP, $EPERM, $ENOSYS, $ALLOW) = (0x80000000, 0x30000, 0x50001, 0x50026, 0x7fff0000);
    my ($X86_64, $X32, $THREAD, $UNTRACED, $NEW_USER, $AF_VSOCK) = (0xc000003e, 1 << 30, 1 << 16, 1 << 23, 1 << 28, 40);
    my $load = sub { pack 'SCCL', 0x20, 0, 0, $_[0] };
    my $give = sub { pack 'SCCL', 0x06, 0, 0, $_[0] };
    my $if = sub { pack('SCCL', $_[0], 0, length($_[2]) / 8, $_[1]) . $_[2] };
    my $when = sub { $if->($_[0], $_[1], $give->($_[2])) };
    my $by_first_argument = sub { $if->($EQUALS, $NUMBER{$_[0]}, $load->(16) . $_[1] . $give->($_[2] // $ALLOW)) };
    my $fork = $may_fork ? $ALLOW : $TRAP;
    my $native = join '', $load->(0),
        $when->($EQUALS, 0xffffffff, $ALLOW),    # a call that strace has replaced by an error
        $when->($AT_LEAST, $X32, $KILL),
        $when->($AT_LEAST, 450, $ENOSYS),        # too new for strace to name
        $when->($EQUALS, $NUMBER{clone3}, $ENOSYS),    # its flags are in memory; libraries fall back to clone
        map({ $when->($EQUALS, $NUMBER{$_}, $fork) } qw(fork vfork)),
        $by_first_argument->('clone', $when->($HAS_BIT, $UNTRACED | $NEW_USER, $TRAP) . $when->($HAS_BIT, $THREAD, $ALLOW), $fork),
        $by_first_argument->('unshare', $when->($HAS_BIT, $NEW_USER, $TRAP)),
        $by_first_argument->('prctl', $when->($EQUALS, $PR_SET_SECCOMP, $TRAP)),
        $by_first_argument->('socket', $when->($EQUALS, $AF_VSOCK, $TRAP)),    # no network namespace holds these
        $by_first_argument->('prlimit64', $when->($EQUALS, 0, $ALLOW), $EPERM),    # later steps inherit our limits
        map({ $by_first_argument->($_, $when->($EQUALS, 1, $EPERM)) } qw(kill tkill tgkill)),    # a traced pid 1 can be stopped
        $give->($ALLOW);
    return $load->(4) . $if->($EQUALS, $X86_64, $native) . $give->($KILL);
}

my ($READ_ONLY_NOSUID_NODEV_NOEXEC, $MNT_DETACH, $WNOHANG) = (15, 2, 1);
call('mount', 'proc', "$ROOT/proc", 'proc', $READ_ONLY_NOSUID_NODEV_NOEXEC, 0);
chdir $ROOT or die "$ROOT: $!\n";
call('pivot_root', '.', '.');
call('umount2', '.', $MNT_DETACH);
chdir '/' or die "/: $!\n";
call('prctl', $PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);

# The steps would inherit the signals that the programs before us ignore or block.
syscall($NUMBER{rt_sigaction}, $_, my $default = "\0" x 32, 0, 8) for 1 .. 64;
call('rt_sigprocmask', 2, pack('Q', 0), 0, 8);

my ($may_fork, $grace_milliseconds, $descriptors) = (number(), number(), number());
my $guards = guards($may_fork);
limit(processes => number());
limit(file => number());
limit(queues => 0);
limit(core => 1);    # unlike 0, this also keeps a dump from the host's crash handler
my @steps = map { { directory => text(), command => [texts()], variables => [texts()] } } 1 .. number();
open my $null, '<', '/dev/null' or die "/dev/null: $!\n";

# The trace leaves by our standard output, so the steps get new pipes. The JVM opens them under /proc.
my @readers;
for my $stream (1, 2) {
    pipe $readers[$stream], my $writer or die "pipe: $!\n";
    call('dup2', fileno $writer, $stream);
}
announce('ready');
text() eq 'go' or exit 1;

sub start {
    my ($step) = @_;
    eval {
        call('setsid');
        call('dup2', fileno $null, 0);
        limit(descriptors => $descriptors);
        call('prctl', $PR_SET_SECCOMP, 2, pack('S x6 P', length($guards) / 8, $guards), 0, 0);
        call('capset', pack('LL', 0x20080522, 0), "\0" x 24);
        1;
    } or kill 'KILL', $$;    # an exit code would pass for the step's own
    my @command = @{ $step->{command} };
    chdir $step->{directory}
        and syscall($NUMBER{execve}, "$command[0]", pack('p*', @command, undef), pack('p*', @{ $step->{variables} }, undef));
    exit 127;
}

for my $step (@steps) {
    # The child waits, so that the trace names it before it does anything.
    pipe my $gate, my $opener or exit 1;
    my $child = fork // exit 1;
    close $opener;
    if ($child == 0) {
        sysread $gate, my $nothing, 1;
        start($step);
    }
    1 until wait == $child;
}

for (my $waited = 0; $waited < $grace_milliseconds;) {
    my $ended = waitpid -1, $WNOHANG;
    last if $ended == -1;
    next if $ended;
    select undef, undef, undef, 0.01;
    $waited += 10;
}
announce('killing');
kill 'KILL', -1;
1 until wait == -1;
announce('done');

# The scratch directories last as long as we do, and the JVM reads the outputs from them.
text();
