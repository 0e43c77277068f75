# The guest's first process, in its initramfs. It loads the drivers, mounts the image, says that it is there, and becomes
# the Perl program that the host sends. So a guest outlives the release that built it.
my ($MS_RDONLY, $O_RDWR) = (1, 2);

sub load_modules {
    my ($list) = @_;
    my $MODULE_INIT_COMPRESSED_FILE = 4;
    open my $names, '<', "/modules/$list" or die "$list: $!\n";
    for my $name (map { s/\n//r } <$names>) {
        open my $module, '<', "/modules/$name" or die "$name: $!\n";
        my ($EEXIST, $ENODEV) = (17, 19);
        # A driver for an instruction that this processor lacks declines, and another serves.
        attempt('finit_module', fileno $module, '', $name =~ /\.ko\z/ ? 0 : $MODULE_INIT_COMPRESSED_FILE) == 0
            or $! == $EEXIST or $! == $ENODEV or die "$name: $!\n";
    }
}

# The kernel finds devices in the background.
sub await_device {
    my ($pattern) = @_;
    for (1 .. 2000) {
        opendir my $devices, '/dev' or die "/dev: $!\n";
        return "/dev/$_" for grep { /$pattern/ } readdir $devices;
        select undef, undef, undef, 0.005;
    }
    die "there is no device $pattern\n";
}

call('mount', 'devtmpfs', '/dev', 'devtmpfs', 0, 0);
load_modules('always');
# The kernel hands the parameters that it does not know to its first process, as variables.
load_modules('gateway') if $ENV{gateway};
call('mount', await_device('^vda$'), '/image', 'squashfs', $MS_RDONLY, 0);
symlink await_device('^vport\d+p2$'), '/relay-port' or die "symlink: $!\n";
sysopen my $port, await_device('^vport\d+p1$'), $O_RDWR or die "the port: $!\n";
call('dup3', fileno $port, $_, 0) for 0, 1;
syswrite STDOUT, 'B' or die "the port: $!\n";
exec $^X, receive() or die "perl: $!\n";
