# What `use strict` does, without loading a module.
BEGIN { $^H |= 0x602 }

# Perl passes a number as itself and a string as a pointer to its bytes.
sub attempt { my ($name, @arguments) = @_; return syscall($NUMBER{$name}, @arguments) }

sub call {
    my $result = attempt(@_);
    die "$_[0]: $!\n" if $result == -1;
    return $result;
}

# Unbuffered, since what follows on standard input may be another program's.
sub read_exactly {
    my ($length) = @_;
    my $bytes = '';
    while (length $bytes < $length) {
        sysread(STDIN, $bytes, $length - length $bytes, length $bytes) or exit 1;
    }
    return $bytes;
}

sub receive { return unpack '(N/a)*', read_exactly(unpack 'N', read_exactly(4)) }

sub take_list { my ($fields) = @_; my $count = shift @$fields; return splice @$fields, 0, $count }

sub become {
    my ($id) = @_;
    call('setgroups', 0, 0);
    call('setresgid', (0 + $id) x 3);
    call('setresuid', (0 + $id) x 3);
}

# Changing the user clears the request, so this comes after `become`.
sub die_with {
    my ($parent) = @_;
    my ($PR_SET_PDEATHSIG, $SIGKILL) = (1, 9);
    call('prctl', $PR_SET_PDEATHSIG, $SIGKILL, 0, 0, 0);
    exit 1 if getppid != $parent;
}

# Only the user namespace that owns a namespace gives the right to change what is in it.
sub enter {
    my ($pid, $kind) = @_;
    my $NS_GET_USERNS = 0xb701;
    open my $namespace, '<', "/proc/$pid/ns/$kind" or die "the sandbox's $kind namespace: $!\n";
    my $owner = ioctl $namespace, $NS_GET_USERNS, 0 or die "the owner of the sandbox's $kind namespace: $!\n";
    call('setns', 0 + $owner, 0);
    call('setns', fileno $namespace, 0);
}
