# Enters the cgroups between strace and bubblewrap. The tracer stays outside the limits, and the sandbox's
# cgroup namespace begins at its own cgroup, whose random name therefore shows in no trace.
for my $descriptor (split ' ', shift @ARGV) {
    open my $entrance, '>&=', $descriptor or die "cgroup: $!\n";
    syswrite $entrance, '0' or die "cgroup: $!\n";
}
exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\n";
