# Gives up root, ties its life to the JVM's, and becomes the tracer. See Launcher.java.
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
exec { $tracer[0] } @tracer, @sandbox or die "$tracer[0]: $!\n";
