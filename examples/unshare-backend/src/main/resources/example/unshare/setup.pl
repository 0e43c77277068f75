# Builds the file system and places the inputs, before there is a tracer. Then it becomes the tracer.
my ($NOSUID_NODEV, $BIND_RECURSIVELY, $AT_RECURSIVE, $REFUSED) = (6, 0x5000, 0x8000, 65);

sub refuse { print STDERR "$_[0]\n"; exit $REFUSED }

sub directory {
    my $path = '';
    for my $name (grep { length } split m{/}, $_[0]) {
        $path .= "/$name";
        refuse("$path is a link, and no input is written through one") if -l "$ROOT$path";
        -d _ or mkdir "$ROOT$path" or refuse("$path: $!");
    }
}

sub make_room {
    my ($path) = @_;
    directory($path =~ s{/[^/]*\z}{}r);
    unlink "$ROOT$path";
}

# Takes the content piece by piece, up to an empty one.
sub file {
    my ($path, $mode, $next) = @_;
    make_room($path);
    open my $file, '>:raw', "$ROOT$path" or refuse("$path: $!");
    while (length(my $piece = $next->())) { print $file $piece or refuse("$path: $!") }
    chmod $mode, $file and close $file or refuse("$path: $!");
}

sub own_file { my ($path, @content) = @_; file($path, 0644, sub { shift @content }) }

sub link_at {
    my ($path, $target) = @_;
    make_room($path);
    symlink $target, "$ROOT$path" or refuse("$path: $!");
}

sub tmpfs { call('mount', 'tmpfs', "$ROOT$_[0]", 'tmpfs', $NOSUID_NODEV, "mode=755,$_[1]") }
sub read_only { call('mount_setattr', -1, "$ROOT$_[0]", $_[1], pack('Q4', 1, 0, 0, 0), 32) }

sub show {
    my ($path) = @_;
    -d $path ? directory($path) : own_file($path);
    call('mount', $path, "$ROOT$path", 0, $BIND_RECURSIVELY, 0);
    read_only($path, $AT_RECURSIVE);
}

umask 022;
tmpfs('', 'size=1m');
directory('/proc');
show($_) for grep { -e } qw(/usr /etc/alternatives /etc/ld.so.cache), map { "/dev/$_" } qw(null zero full random urandom);
-l $_ ? link_at($_, readlink) : show($_) for grep { -e } qw(/bin /sbin /lib /lib64);

# Sites keep their own settings and tokens in these.
for my $private (grep { !-l && -d } qw(/usr/etc /usr/src /usr/local/etc /usr/local/src)) {
    tmpfs($private, 'size=4k');
    read_only($private, 0);
}
link_at('/dev/fd', '/proc/self/fd');
link_at('/dev/' . qw(stdin stdout stderr)[$_], "/proc/self/fd/$_") for 0 .. 2;
link_at('/etc/localtime', '/usr/share/zoneinfo/Etc/UTC');
own_file('/etc/passwd', "runner:x:$<:$<:runner:/home/runner:/bin/sh\n");
own_file('/etc/group', "runner:x:$<:\n");
own_file('/etc/hosts', "127.0.0.1 localhost runner\n");
own_file('/etc/resolv.conf', "nameserver 127.0.0.1\n");
own_file('/etc/nsswitch.conf', "passwd: files\ngroup: files\nhosts: files dns\n");

my $disk = number();
for my $scratch (texts()) {
    directory($scratch);
    # An empty file takes kernel memory, which the size does not count.
    tmpfs($scratch, "size=$disk,nr_inodes=" . (1024 + int($disk / 4096)));
}
read_only('', 0);

while (my $kind = text()) {
    my $path = text();
    if    ($kind eq 'FILE')    { file($path, number(), \&text) }
    elsif ($kind eq 'SYMLINK') { link_at($path, text()) }
    else                       { directory($path) }
}

my ($AF_INET, $SOCK_DGRAM, $SIOCSIFFLAGS, $IFF_UP) = (2, 2, 0x8914, 1);
socket my $socket, $AF_INET, $SOCK_DGRAM, 0 or die "socket: $!\n";
ioctl $socket, $SIOCSIFFLAGS, my $request = pack('a16 s x22', 'lo', $IFF_UP) or die "loopback: $!\n";
call('sethostname', 'runner', 6);
exec @ARGV or die "$ARGV[0]: $!\n";
