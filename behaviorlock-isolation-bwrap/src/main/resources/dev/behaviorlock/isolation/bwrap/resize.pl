# Gives the scratch directories of a waiting sandbox their size, which bubblewrap 0.6 has no option for.
my ($sandbox, $user, $bytes, @directories) = receive();
my $REMOUNT_NOSUID_NODEV = 0x26;

become($user) if $user;
enter($sandbox, 'mnt');
call('mount', 0, "$_", 0, $REMOUNT_NOSUID_NODEV, "size=$bytes") for @directories;
print 'resized';
