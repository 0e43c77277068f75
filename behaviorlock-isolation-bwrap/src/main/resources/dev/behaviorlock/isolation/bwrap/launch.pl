# Gives up root, ties its life to the JVM's, and starts the tracer. See Launcher.java.
my ($parent, $user, $must_stage, $join, @lists) = receive();
my @entrances = take_list(\@lists);
my @tracer = take_list(\@lists);
my @sandbox = take_list(\@lists);
my @kept_open;

sub inherited {
    my ($handle) = @_;
    my $F_SETFD = 2;
    fcntl $handle, $F_SETFD, 0 or die "fcntl: $!\n";
    push @kept_open, $handle;
    return fileno $handle;
}

sub content {
    pipe my $reader, my $writer or die "pipe: $!\n";
    syswrite $writer, $_[0];
    return inherited($reader);
}

# The dropped user may be unable to pass through the directories above a source, such as root's home.
# Mounts in a namespace of our own bring it within reach, and vanish with us.
sub stage {
    my @sources = @_;
    my ($CLONE_NEWNS, $MS_BIND, $MS_REC, $MS_SLAVE, $O_PATH, $place) = (0x20000, 0x1000, 0x4000, 0x80000, 0x200000, '/dev/shm');
    call('unshare', $CLONE_NEWNS);
    call('mount', 0, '/', 0, $MS_REC | $MS_SLAVE, 0);
    my @opened = map { sysopen my $source, $_, $O_PATH or die "$_: $!\n"; $source } @sources;
    call('mount', 'tmpfs', $place, 'tmpfs', 0, 'mode=0755');
    return map {
        my $point = "$place/" . fileno $_;
        (-d $_ ? mkdir $point : open my $file, '>', $point) or die "$point: $!\n";
        call('mount', '/proc/self/fd/' . fileno $_, $point, 0, $MS_BIND | $MS_REC, 0);
        $point;
    } @opened;
}

sub become_tracer { exec { $tracer[0] } @tracer, @sandbox or die "$tracer[0]: $!\n" }

sub set { my ($path, $value) = @_; open my $file, '>', $path or return 0; return syswrite $file, $value }

# To translate each new thread's id strace searches all of /proc, which takes 8 ms among 400 threads.
# In a pid namespace of its own it has only the sandbox to search. This returns where that is not allowed.
sub trace_apart {
    my ($NEW_USER_PID_AND_MOUNT, $SIGCHLD, $SIGKILL, $PR_SET_PDEATHSIG, $PR_SET_DUMPABLE) = (0x30020000, 17, 9, 1, 4);
    my $NOSUID_NODEV_NOEXEC = 14;
    my ($uid, $gid) = (0 + $>, 0 + $));
    pipe my $failure, my $failed or die "pipe: $!\n";
    my $child = attempt('clone', $NEW_USER_PID_AND_MOUNT | $SIGCHLD, 0, 0, 0, 0);
    return if $child == -1;
    if ($child == 0) {
        call('prctl', $PR_SET_PDEATHSIG, $SIGKILL, 0, 0, 0);
        call('prctl', $PR_SET_DUMPABLE, 1, 0, 0, 0);
        my $apart = set('/proc/self/setgroups', 'deny')
            && set('/proc/self/gid_map', "$gid $gid 1")
            && set('/proc/self/uid_map', "$uid $uid 1")
            && attempt('mount', 'proc', '/proc', 'proc', $NOSUID_NODEV_NOEXEC, 0) == 0;
        if (!$apart) {
            syswrite $failed, '!';
            exit 1;
        }
        # The trace's ids should not look like the workload's own, which begin at 1.
        set('/proc/sys/kernel/ns_last_pid', 20000);
        become_tracer();
    }
    close $failed;
    my $is_refused = sysread $failure, my ($unused), 1;
    waitpid $child, 0;
    exit 0 if !$is_refused;
}

umask 022;
my @descriptors = map { open my $entrance, '>', $_ or die "$_: $!\n"; inherited($entrance) } @entrances;
my @sources = map { /\A\0s(.*)/s } @sandbox;
@sources = stage(@sources) if $must_stage;
@sandbox = map { /\A\0c(.*)/s ? content($1) : /\A\0s/ ? shift @sources : $_ } @sandbox;
unshift @sandbox, $^X, '-e', $join, "@descriptors" if @descriptors;
if ($user) {
    # The tracer opens this pipe again by name.
    chown $user, $user, \*STDOUT or die "chown: $!\n";
    become($user);
}
# A terminal's interrupt is for the JVM, which then ends the run in order.
call('setsid');
die_with($parent);
trace_apart();
become_tracer();
