# Opens what QEMU needs at the descriptors that qemu.properties names, gives up root, ties its life to the JVM's, and
# becomes the confinement.
my ($parent, $user, $group, $next, @lists) = @ARGV;
my @files = take_list(\@lists);

sub pass_on { call('dup3', fileno $_[0], 0 + $next++, 0) }

for my $file (@files) {
    open my $handle, '<', $file or die "$file: $!\n";
    pass_on($handle);
}
if ($user) {
    call('setgroups', $group ? (1, pack 'L', $group) : (0, 0));
    call($_, (0 + $user) x 3) for 'setresgid', 'setresuid';
}
die_with($parent);

# QEMU opens these two again by name, so they are made by its user. The JVM takes its ends before we go on.
for (1, 2) {
    pipe my $reader, my $writer or die "pipe: $!\n";
    pass_on($reader);
}
pass_on(\*STDERR);
syswrite STDOUT, 'L';
read_exactly(1);
exec { $lists[0] } @lists or die "$lists[0]: $!\n";
