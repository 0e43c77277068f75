# Passes the sandbox's traffic to the host and decides nothing. RelayFrames.java describes the protocol.
my ($sandbox, $user, $host, @granted) = @ARGV;
my ($MOST_CONNECTIONS, $CHUNK, $MOST_UNSENT) = (128, 65536, 1 << 20);
my ($EAGAIN, $F_SETFL, $O_NONBLOCK, $SO_RCVBUF, $SO_LINGER, $SO_ORIGINAL_DST, $IP_HDRINCL) = (11, 4, 0x800, 8, 13, 80, 3);

become($user) if $user;
if ($sandbox) {
    enter($sandbox, 'net');
    die_with($host);
}
make_every_address_local();
add_second_address();
my $every_port = catch_every_port();

# 127.0.0.1 stays the workload's own, but for the name server and the ports that were granted there.
my (%listeners, %held_ports, %local_udp);
for ('local:udp:53', $every_port ? "local:tcp:$REDIRECT_PORT" : (), @granted) {
    my ($reach, $protocol, $port) = split /:/;
    $local_udp{$port} = 1 if $reach eq 'local' && $protocol eq 'udp';
    next if $reach eq 'far' && $every_port;
    my $address = $every_port ? $LOCALHOST : "\0\0\0\0";
    if ($protocol eq 'tcp') { $listeners{$port} //= bound($SOCK_STREAM, $address, $port) }
    else                    { $held_ports{$port} //= bound($SOCK_DGRAM, $address, $port) }
}
socket my $datagrams, $AF_INET, $SOCK_RAW | $SOCK_NONBLOCK, $UDP or die "raw socket: $!\n";
setsockopt $datagrams, 0, $IP_HDRINCL, 1 or die "raw socket: $!\n";
setsockopt $datagrams, 1, $SO_RCVBUF, 1 << 22;
call('capset', pack('L l', 0x20080522, 0), "\0" x 24);

# The raw socket also hears the relay's own answers, which this id marks.
my $own_id = 1 + int rand 65535;
my ($from_host, $to_host, $last_id, $finishing, $finished, %connections) = ('', '', 0, 0);

sub tell_host { my ($kind, $id, $bytes) = @_; $to_host .= pack 'a N N/a', $kind, $id, $bytes // '' }

sub accept_from {
    my ($listener) = @_;
    accept my $socket, $listener or return;
    fcntl $socket, $F_SETFL, $O_NONBLOCK;
    my $TCP_NODELAY = 1;
    setsockopt $socket, $TCP, $TCP_NODELAY, 1;
    my ($port, $address) = unpack 'x2 n a4', getsockopt($socket, 0, $SO_ORIGINAL_DST) // getsockname $socket;
    $connections{++$last_id} = { socket => $socket, unsent => '', reading => 1 };
    tell_host('O', $last_id, pack 'a4 n', $address, $port);
}

sub read_connection {
    my ($id, $connection) = @_;
    my $count = sysread $connection->{socket}, my ($bytes), $CHUNK;
    return if !defined $count && $! == $EAGAIN;
    $connection->{reading} = 0;
    tell_host($count ? 'D' : 'E', $id, $bytes);
}

sub write_connection {
    my ($id, $connection) = @_;
    my $count = syswrite $connection->{socket}, $connection->{unsent};
    return if !defined $count && $! == $EAGAIN;
    substr $connection->{unsent}, 0, $count // length $connection->{unsent}, '';
    tell_host(defined $count ? 'M' : 'X', $id) if $connection->{unsent} eq '';
}

sub read_datagram {
    sysread $datagrams, my ($packet), $CHUNK or return;
    my ($version, $id, $source, $target) = unpack 'C x3 n x6 a4 a4', $packet;
    my ($source_port, $port, $checksum, $bytes) = unpack 'n n x2 n a*', substr $packet, 4 * ($version & 15);
    return if $id == $own_id && $checksum == 0 || $target eq $LOCALHOST && !$local_udp{$port};
    tell_host('U', 0, pack 'a4 n a4 n a*', $target, $port, $source, $source_port, $bytes);
}

# The kernel fills in the IP header's length and checksum, and UDP needs none.
sub write_datagram {
    my ($source, $source_port, $target, $port, $bytes) = unpack 'a4 n a4 n a*', $_[0];
    my $header = pack 'C x3 n x2 C C x2 a4 a4', 0x45, $own_id, 64, $UDP, $source, $target;
    send $datagrams, $header . pack('n3 x2 a*', $source_port, $port, 8 + length $bytes, $bytes), 0, endpoint($target, 0);
}

sub obey {
    my ($kind, $id, $bytes) = @_;
    return write_datagram($bytes) if $kind eq 'U';
    return $finishing = 1 if $kind eq 'F';
    my $connection = $connections{$id} or return;
    if    ($kind eq 'D') { $connection->{unsent} .= $bytes }
    elsif ($kind eq 'M') { $connection->{reading} = 1 }
    elsif ($kind eq 'E') { $connection->{closing} = 1 }
    else {
        setsockopt $connection->{socket}, 1, $SO_LINGER, pack 'l l', 1, 0;
        delete $connections{$id};
    }
}

sub read_host {
    sysread STDIN, $from_host, 4 * $CHUNK, length $from_host or exit 0;
    while (length $from_host >= 9 && length $from_host >= (my $size = 9 + unpack 'x5 N', $from_host)) {
        obey(unpack 'a N N/a', substr $from_host, 0, $size, '');
    }
}

sub write_host {
    my $count = syswrite STDOUT, $to_host;
    defined $count or $! == $EAGAIN or exit 0;
    substr $to_host, 0, $count // 0, '';
}

# Closing with unread bytes would send a reset, which can overtake the answer.
sub close_finished {
    for my $id (grep { $connections{$_}{closing} && $connections{$_}{unsent} eq '' } keys %connections) {
        sysread $connections{$id}{socket}, my ($unread), 16 * $CHUNK;
        delete $connections{$id};
    }
}

sub bits { my $bits = ''; vec($bits, fileno $_, 1) = 1 for @_; return $bits }

$SIG{PIPE} = 'IGNORE';
fcntl STDOUT, $F_SETFL, $O_NONBLOCK;
tell_host('R', 0, pack 'C', $every_port);
while (1) {
    # While the host is behind, a flood waits in the kernel's bounded queues.
    my @sources = length $to_host > $MOST_UNSENT ? () : (
        $datagrams,
        keys %connections < $MOST_CONNECTIONS ? values %listeners : (),
        map { $_->{reading} && !$_->{closing} ? $_->{socket} : () } values %connections);
    my $readable = bits(\*STDIN, @sources);
    my $writable = bits($to_host eq '' ? () : \*STDOUT, map { $_->{unsent} eq '' ? () : $_->{socket} } values %connections);
    my $idle = $finishing && !%connections && $to_host eq '';
    my $ready = select $readable, $writable, undef, $idle ? 0 : undef;
    if ($ready == 0) {
        exit 0 if $finished++;
        tell_host('F', 0);
    }
    next if $ready < 0;
    while (my ($id, $connection) = each %connections) {
        write_connection($id, $connection) if vec $writable, fileno $connection->{socket}, 1;
        read_connection($id, $connection) if vec $readable, fileno $connection->{socket}, 1;
    }
    accept_from($_) for grep { vec $readable, fileno $_, 1 } values %listeners;
    read_datagram() if vec $readable, fileno $datagrams, 1;
    read_host() if vec $readable, fileno STDIN, 1;
    close_finished();
    write_host() if $to_host ne '';
}
