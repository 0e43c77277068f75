# The sandbox's first process. See Supervisor.java.
my ($ready, @published) = @ARGV;
my ($PR_SET_DUMPABLE, $PR_SET_SECCOMP, $PR_SET_CHILD_SUBREAPER, $PR_SET_NO_NEW_PRIVS) = (4, 22, 36, 38);
my ($RLIMIT_FSIZE, $RLIMIT_CORE, $RLIMIT_NPROC, $RLIMIT_NOFILE, $RLIMIT_MSGQUEUE) = (1, 4, 6, 7, 12);
my ($SECCOMP_MODE_FILTER, $SIG_SETMASK, $O_CLOEXEC, $EAGAIN) = (2, 2, 0x80000, 11);

sub limit {
    my ($resource, $wanted) = @_;
    my $current = pack 'QQ', 0, 0;
    syscall($NUMBER{prlimit64}, 0, $resource, 0, $current) == 0 or die "prlimit64: $!\n";
    my $ceiling = (unpack 'QQ', $current)[1];
    call('prlimit64', 0, $resource, pack('QQ', ($wanted < $ceiling ? $wanted : $ceiling) x 2), 0);
}

sub start {
    my ($user, $guards, $descriptors, $directory, $command, $environment) = @_;
    # An exit code would pass for the step's own. A kill before its execve fails the run.
    eval {
        call('setsid');
        become($user) if $user;
        limit($RLIMIT_NOFILE, $descriptors);
        call('prctl', $PR_SET_SECCOMP, $SECCOMP_MODE_FILTER, pack('S x6 P', length($guards) / 8, $guards), 0, 0);
    };
    kill 'KILL', $$ if $@;
    chdir $directory
        and attempt('execve', "$command->[0]", pack('p*', @$command, undef), pack('p*', @$environment, undef));
    syswrite STDERR, "cannot start $command->[0] in $directory: $!\n";
    exit 127;
}

$0 = 'init';
# Whatever the JVM ignored or blocked would pass on to the steps.
attempt('rt_sigaction', $_, "\0" x 32, 0, 8) for 1 .. 64;
call('rt_sigprocmask', $SIG_SETMASK, pack('Q', 0), 0, 8);
call('prctl', $_, 1, 0, 0, 0) for $PR_SET_NO_NEW_PRIVS, $PR_SET_CHILD_SUBREAPER;
umask 022;

# Pipes made here belong to the workload's user, so that it can open /dev/stdout.
for my $stream (1 .. @published) {
    pipe my $reader, my $writer or die "pipe: $!\n";
    call('dup3', fileno $reader, 0 + $published[$stream - 1], $O_CLOEXEC);
    call('dup3', fileno $writer, $stream, 0);
}
chdir $ready;

my ($user, $guards, $processes, $descriptors, $file_bytes, $separator, @steps) = receive();
open STDIN, '<', '/dev/null' or die "/dev/null: $!\n";
for my $descriptor (@published) {
    open my $unused, '<&=', $descriptor or die "close: $!\n";
}
# This closes our memory and descriptors under /proc to the workload, although it is the same user.
call('prctl', $PR_SET_DUMPABLE, 0, 0, 0, 0);
# Outside a user namespace this limit would count the processes of every sandbox.
limit($RLIMIT_NPROC, $processes) if !$user;
limit($RLIMIT_FSIZE, $file_bytes);
limit($RLIMIT_MSGQUEUE, 0);
# Only a limit of one byte also keeps a dump from the host's crash handler.
limit($RLIMIT_CORE, 1);

while (@steps) {
    my $directory = shift @steps;
    my @command = take_list(\@steps);
    my @environment = take_list(\@steps);
    my $root = fork // exit 1;
    start($user, $guards, $descriptors, $directory, \@command, \@environment) if $root == 0;
    my $ended;
    do { $ended = wait } until $ended == $root || $ended == -1;
    # A step may have left the pipe non-blocking, and full.
    select undef, undef, undef, 0.01 while @steps && !syswrite(STDERR, $separator) && $! == $EAGAIN;
}
1 until wait == -1;
