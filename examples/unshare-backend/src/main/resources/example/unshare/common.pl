# Precedes setup.pl and init.pl. The numbers are those of x86_64.
use strict;

my %NUMBER = (
    rt_sigaction => 13, rt_sigprocmask => 14, dup2 => 33, socket => 41, clone => 56, fork => 57, vfork => 58,
    execve => 59, kill => 62, setsid => 112, capset => 126, pivot_root => 155, prctl => 157, setrlimit => 160,
    mount => 165, umount2 => 166, sethostname => 170, tkill => 200, tgkill => 234, unshare => 272, prlimit64 => 302,
    clone3 => 435, mount_setattr => 442,
);

# The sandbox's root is built here, in a mount namespace that the host does not see.
my $ROOT = '/tmp';

sub call {
    my ($name, @arguments) = @_;
    syscall($NUMBER{$name}, @arguments) != -1 or die "$name: $!\n";
}

# Unbuffered, since the next program reads on. The input ends when the JVM does.
sub bytes {
    my ($length) = @_;
    my $bytes = '';
    sysread(STDIN, $bytes, $length - length $bytes, length $bytes) or exit 1 while length $bytes < $length;
    return $bytes;
}

# These read what Plan.java writes.
sub number { return unpack 'q>', bytes(8) }
sub text { return bytes(number()) }
sub texts { return map { text() } 1 .. number() }
