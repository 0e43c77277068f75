# Tries, inside a sandbox of the probe's own, what must not work there, and prints each thing that did.
my ($attempt) = @ARGV;
my ($PR_SET_SECCOMP, $CLONE_NEWUSER, $EPERM, $ENOSYS) = (22, 0x10000000, 1, 38);

# Each of these ends the process with SIGSYS.
attempt('prctl', $PR_SET_SECCOMP, 2, 0, 0, 0) if $attempt eq 'filter';
attempt('unshare', $CLONE_NEWUSER) if $attempt eq 'namespace';
fork if $attempt eq 'process';
exit 0 if $attempt ne 'rest';

sub refused {
    my ($error, $name, @arguments) = @_;
    attempt($name, @arguments) == -1 && $! == $error or print "$name is not refused\n";
}

sub limit {
    my $limit = pack 'QQ', 0, 0;
    syscall($NUMBER{prlimit64}, 0, $_[0], 0, $limit);
    return (unpack 'QQ', $limit)[1];
}

refused($ENOSYS, 'io_uring_setup', 0, 0);
refused($ENOSYS, 'clone3', 0, 0);
refused($EPERM, 'seccomp', -1, 0, 0);
refused($EPERM, 'ptrace', -1, -1, 0, 0);
print "it inherits variables\n" if %ENV;
print "it can write to its root\n" if mkdir '/written';
print "it can write to a process's memory\n" if open my $memory, '+<', '/proc/self/mem';
print "it can reach the supervisor's descriptors\n" if readlink '/proc/1/fd/1';
opendir my $devices, '/dev' or print "it has no /dev\n";
my (undef, $file_bytes, $processes, $descriptors, $container) = @ARGV;
my $harmless = '\.\.?|null|zero|full|u?random|fd|std(in|out|err)' . ($container ? '|core|mqueue|ptmx|pts|shm|tty' : '');
print "it has the device $_\n" for grep { !/\A($harmless)\z/ } readdir $devices;
print "its limits are not set\n" if limit(1) > $file_bytes || limit(7) > $descriptors;
print "its processes are not limited\n" if !$container && limit(6) > $processes + 1;
