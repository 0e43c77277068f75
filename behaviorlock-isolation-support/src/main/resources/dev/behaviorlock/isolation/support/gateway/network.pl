# Turns the sandbox's network namespace, which has only loopback, toward the relay.
my ($AF_INET, $AF_NETLINK, $SOCK_STREAM, $SOCK_DGRAM, $SOCK_RAW, $SOCK_NONBLOCK) = (2, 16, 1, 2, 3, 0x800);
my ($ICMP, $TCP, $UDP) = (1, 6, 17);
my $LOCALHOST = pack 'C4', 127, 0, 0, 1;

# A privileged port, which the workload could not have used.
my $REDIRECT_PORT = 1;

sub attribute { my ($type, $value) = @_; return pack 'S S a* x!4', 4 + length $value, $type, $value }
sub nested    { my ($type, @inner) = @_; return attribute($type | 0x8000, join '', @inner) }
sub numbers   { my %values = @_; return map { attribute($_, pack 'N', $values{$_}) } sort keys %values }
sub request   { my ($type, $flags, $body) = @_; return pack 'L S S L L a*', 16 + length $body, $type, $flags, 0, 0, $body }

# The kernel handles a request as it is sent, and answers only if it failed.
sub netlink {
    my ($family, $requests) = @_;
    my $MSG_DONTWAIT = 0x40;
    socket my $kernel, $AF_NETLINK, $SOCK_RAW, $family or return 0;
    send $kernel, $requests, 0 or return 0;
    defined recv $kernel, my $answer, 65536, $MSG_DONTWAIT or return 1;
    $! = -unpack 'x16 l', $answer;
    return 0;
}

# ip route add local 0.0.0.0/0 dev lo src 127.0.0.1 table local
sub make_every_address_local {
    my ($NETLINK_ROUTE, $RTM_NEWROUTE, $CREATE, $RTA_OIF, $RTA_PREFSRC) = (0, 24, 0x401, 4, 7);
    my ($TABLE_LOCAL, $PROTOCOL_BOOT, $SCOPE_HOST, $TYPE_LOCAL) = (255, 3, 254, 2);
    my $route = pack 'C x3 C4 x4', $AF_INET, $TABLE_LOCAL, $PROTOCOL_BOOT, $SCOPE_HOST, $TYPE_LOCAL;
    $route .= attribute($RTA_OIF, pack 'L', 1) . attribute($RTA_PREFSRC, $LOCALHOST);
    netlink($NETLINK_ROUTE, request($RTM_NEWROUTE, $CREATE, $route)) or die "the local route: $!\n";
}

# ip address add 127.0.0.2/8 dev lo
# Asked for configured families only, glibc looks up no IPv4 name while 127.0.0.1 is the only address.
sub add_second_address {
    my ($NETLINK_ROUTE, $RTM_NEWADDR, $CREATE, $IFA_LOCAL, $SCOPE_HOST) = (0, 20, 0x401, 2, 254);
    my $address = pack('C C x C L', $AF_INET, 8, $SCOPE_HOST, 1) . attribute($IFA_LOCAL, pack 'C4', 127, 0, 0, 2);
    netlink($NETLINK_ROUTE, request($RTM_NEWADDR, $CREATE, $address)) or die "the second address: $!\n";
}

# The numbers below are the attributes of linux/netfilter/nf_tables.h. Every expression works on register 1.
sub expression { my ($name, @data) = @_; return nested(1, attribute(1, "$name\0"), nested(2, @data)) }
sub compare    { my ($differs, $value) = @_; return expression('cmp', numbers(1 => 1, 2 => $differs), nested(3, attribute(1, $value))) }
sub protocol   { return expression('meta', numbers(1 => 1, 2 => 16)), compare(0, pack 'C', $_[0]) }
sub not_to     { return expression('payload', numbers(1 => 1, 2 => 1, 3 => 16, 4 => 4)), compare(1, $_[0]) }
sub drop       { return expression('immediate', numbers(1 => 0), nested(2, nested(2, numbers(1 => 0)))) }

sub redirect {
    my $port = expression('immediate', numbers(1 => 1), nested(2, attribute(1, pack 'n', $_[0])));
    return $port, expression('redir', numbers(1 => 1));
}

sub table_request { my ($kind, @body) = @_; return request(0xa00 | $kind, 0x401, join '', pack('C x3', $AF_INET), attribute(1, "gateway\0"), @body) }

sub output_chain {
    my ($type, @rule) = @_;
    my ($NEW_CHAIN, $NEW_RULE, $HOOK_OUTPUT) = (3, 6, 3);
    return table_request($NEW_CHAIN, attribute(3, "$type\0"), nested(4, numbers(1 => $HOOK_OUTPUT, 2 => 0)), attribute(7, "$type\0")),
        table_request($NEW_RULE, attribute(2, "$type\0"), nested(4, @rule));
}

# nat:    meta l4proto tcp ip daddr != 127.0.0.1 redirect to :1
# filter: meta l4proto icmp drop, or the kernel would refuse each datagram that the relay reads from its raw socket
sub catch_every_port {
    my ($NETLINK_NETFILTER, $BATCH_BEGIN, $BATCH_END, $NEW_TABLE) = (12, 16, 17, 0);
    my $tables = pack 'x2 n', 10;
    return netlink($NETLINK_NETFILTER, join '',
        request($BATCH_BEGIN, 1, $tables),
        table_request($NEW_TABLE),
        output_chain('nat', protocol($TCP), not_to($LOCALHOST), redirect($REDIRECT_PORT)),
        output_chain('filter', protocol($ICMP), drop()),
        request($BATCH_END, 1, $tables));
}

sub endpoint { my ($address, $port) = @_; return pack 'S n a4 x8', $AF_INET, $port, $address }

sub bound {
    my ($type, $address, $port) = @_;
    socket my $socket, $AF_INET, $type | $SOCK_NONBLOCK, 0 or die "socket: $!\n";
    bind $socket, endpoint($address, $port) or die "port $port: $!\n";
    $type == $SOCK_DGRAM or listen $socket, 1024 or die "port $port: $!\n";
    return $socket;
}
