# The first process of a container, or of the sandbox in a virtual machine. It starts the tracer, obeys the host's orders
# on standard input, and passes the streams to standard output in frames. AgentConnection.java describes both. When the host is gone
# it exits, which ends the sandbox.
my ($user, @tracer) = @ARGV;
my ($WNOHANG, $SIGKILL, $CHUNK, $TICK) = (1, 9, 65536, 0.05);
my ($supervisor, $ending, $cpu_before, $released_at, @scratch, %streams);
$0 = 'init';
umask 0;
call('setgroups', 0, 0);

sub write_all {
    my ($handle, $bytes) = @_;
    for (my $done = 0; $done < length $bytes;) { $done += syswrite($handle, $bytes, length $bytes, $done) // return 0 }
    return 1;
}

sub tell_host { write_all(\*STDOUT, pack 'a N/a', @_) or exit 1 }

sub slurp { open my $file, '<', $_[0] or return ''; local $/; return <$file> // '' }

# Root stays the saved id, so that there is a way back.
sub as_workload {
    my ($action) = @_;
    call($_, 0 + $user, 0 + $user, 0) for 'setresgid', 'setresuid';
    my @result = $action->();
    call($_, 0, 0, 0) for 'setresuid', 'setresgid';
    return @result;
}

# Reads a number from a file of cgroup v2, or else of v1.
sub counter {
    my ($pattern, @files) = @_;
    slurp("/sys/fs/cgroup/$_") =~ $pattern and return $1 for @files;
    return;
}

sub cpu_microseconds {
    my $microseconds = counter(qr/^usage_usec (\d+)/, 'cpu.stat');
    my $nanoseconds = $microseconds ? undef : counter(qr/(\d+)/, 'cpuacct/cpuacct.usage');
    return $microseconds // ($nanoseconds && int($nanoseconds / 1000));
}

sub memory_kills { return counter(qr/^oom_kill (\d+)/m, 'memory.events', 'memory/memory.oom_control') }

sub is_full {
    my $status = "\0" x 120;
    syscall($NUMBER{statfs}, "$_[0]", $status) == 0 or return 0;
    my ($free_blocks, $free_files) = unpack 'x24 Q x16 Q', $status;
    return !$free_blocks || !$free_files;
}

sub milliseconds { return int 1000 * (split ' ', slurp('/proc/uptime') || 0)[0] }

sub report_usage {
    my $cpu = defined $cpu_before ? cpu_microseconds() - $cpu_before : 0;
    my $elapsed = defined $released_at ? milliseconds() - $released_at : 0;
    tell_host('U', join ' ', memory_kills() // 0, $cpu, scalar(grep { is_full($_) } @scratch), $elapsed);
}

sub writable_mounts {
    my @points = map { (split / /)[4] =~ s/\\([0-7]{3})/chr oct $1/ger } split /\n/, slurp('/proc/self/mountinfo');
    my ($AT_FDCWD, $W_OK) = (-100, 2);
    return as_workload(sub { grep { !-c && attempt('faccessat', $AT_FDCWD, "$_", $W_OK) == 0 } @points });
}

# Takes the steps' streams from the waiting supervisor, and says what the kernel shows of the sandbox.
sub inspect {
    ($supervisor, my $stdout, my $stderr, my @rest) = @_;
    @scratch = take_list(\@rest);
    for (['1', $stdout], ['2', $stderr]) {
        my ($kind, $pipe) = ($_->[0], "/proc/$supervisor/fd/$_->[1]");
        # Lets the workload open /dev/stdout.
        chmod 0622, $pipe and open $streams{$kind}, '<', $pipe or die "$pipe: $!\n";
    }
    # This is needed, and allowed, only where they could not be mounted with their owner.
    chown $user, $user, @scratch;
    as_workload(sub { chmod 0755, @scratch });
    my %facts = (
        (map { $_ => readlink "/proc/$supervisor/ns/$_" } qw(pid mnt net ipc uts)),
        (map { ("root $_" => join ':', map { sprintf '%u', $_ } (stat)[0, 1]) } @rest),
        slurp("/proc/$supervisor/status") =~ /^(CapBnd|NoNewPrivs|TracerPid):\s+(\S+)/gm,
        routes => slurp('/proc/net/route') =~ tr/\n// - 1,
        writable => join("\0", writable_mounts()),
        memory => scalar counter(qr/^(\d+)/, 'memory.max', 'memory/memory.limit_in_bytes'),
        processes => scalar counter(qr/^(\d+)/, 'pids.max', 'pids/pids.max'),
        counted => defined memory_kills() && defined cpu_microseconds(),
    );
    tell_host('F', pack '(N/a)*', map { $_ // '' } %facts);
}

# Nothing runs yet, so a directory that was seen here stays one.
my %directories = ('' => 1);

sub make_directory {
    my ($path) = @_;
    return if $directories{$path};
    make_directory($path =~ s{/[^/]*\z}{}r);
    mkdir $path, 0755 or lstat $path or die "$!\n";
    lstat $path;
    -d _ or die "$path is a link or a file, not a directory\n";
    $directories{$path} = 1;
}

sub vacate {
    my ($path) = @_;
    make_directory($path =~ s{/[^/]*\z}{}r);
    unlink $path or !lstat $path or die "a directory is in its place\n";
}

# After a failure the rest is only read, since the host does not listen while it sends.
sub place {
    my $failure = '';
    while (my ($kind, $path, $detail, $left) = receive()) {
        my $placed = $failure || eval {
            $kind eq 'directory' ? make_directory($path) : vacate($path);
            symlink $detail, $path or die "$!\n" if $kind eq 'link';
            if ($kind eq 'file') {
                my $O_WRONLY_CREAT_EXCL = 0301;
                sysopen my $file, $path, $O_WRONLY_CREAT_EXCL, $detail or die "$!\n";
                while ($left) {
                    my $bytes = read_exactly($left < $CHUNK ? $left : $CHUNK);
                    $left -= length $bytes;
                    write_all($file, $bytes) or die "$!\n";
                }
            }
            1;
        };
        $failure = "the input $path cannot be placed: $@" if !$placed;
        $left -= length read_exactly($left < $CHUNK ? $left : $CHUNK) while $left;
    }
    return $failure;
}

sub bring_back {
    my ($path, $most) = @_;
    my $walked = '';
    for my $name (grep { length } split m{/}, $path) { return tell_host('N', '') if -l ($walked .= "/$name") }
    -f $path and open my $file, '<', $path or return tell_host('N', '');
    return tell_host('L', '') if -s $file > $most;
    while (sysread $file, my $bytes, $CHUNK) { tell_host('C', $bytes) }
    tell_host('O', '');
}

# Under the workload's ids this reaches exactly its processes. The tracer lives on to show their end.
sub kill_workload {
    kill $SIGKILL, $supervisor if $supervisor;
    undef $supervisor;
    as_workload(sub { attempt('kill', -1, $SIGKILL) });
}

pipe my $plan_reader, my $plan_writer or die "pipe: $!\n";
pipe $streams{T}, my $trace_writer or die "pipe: $!\n";
my ($strace) = grep { -x } map { "$_/strace" } grep { m{^/} } split /:/, $ENV{PATH};
$strace or die "strace is not on the image's PATH\n";
if (!(fork // die "fork: $!\n")) {
    call('dup3', fileno $plan_reader, 0, 0);
    call('dup3', fileno $trace_writer, 1, 0);
    %ENV = ();
    exec $strace, map { $_ eq 'perl' ? $^X : $_ } @tracer or die "$strace: $!\n";
}
close $_ for $plan_reader, $trace_writer;

my @outputs;
my %orders = (
    inspect => \&inspect,
    place => sub {
        my ($failure) = as_workload(\&place);
        report_usage();
        tell_host('P', $failure);
    },
    release => sub {
        ($cpu_before, $released_at) = (cpu_microseconds(), milliseconds());
        write_all($plan_writer, $_[0]);
    },
    measure => \&report_usage,
    end => sub { ($ending, @outputs) = (1, @_) },
);

while (1) {
    my $children;
    do { $children = waitpid -1, $WNOHANG } while $children > 0;
    last if $ending && !%streams && $children == -1;
    # Nothing may run on unrecorded.
    kill_workload() if $ending || !$streams{T};
    my $ready = '';
    vec($ready, fileno $_, 1) = 1 for \*STDIN, values %streams;
    select($ready, undef, undef, $ending ? 0.002 : $TICK) > 0 or next;
    for my $kind (grep { vec $ready, fileno $streams{$_}, 1 } keys %streams) {
        sysread $streams{$kind}, my ($bytes), $CHUNK or delete $streams{$kind};
        tell_host($kind, $bytes // '');
    }
    if (vec $ready, 0, 1) {
        my ($order, @arguments) = receive();
        $orders{$order}->(@arguments);
    }
}
report_usage();
as_workload(sub { bring_back(splice @outputs, 0, 2) while @outputs });
tell_host('Z', '');
# An engine drops what a slow host has not read two seconds after its container ended, so the host ends it.
1 while sysread STDIN, my ($ignored), $CHUNK;
