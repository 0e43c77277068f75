/* Makes one call of each kind that the normalizer covers, in its working directory and on loopback. Model-written. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    struct statx status;
    mkdir("d", 0755);
    int directory = open("d", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int file = openat(fcntl(directory, F_DUPFD, 20), "caf\351", O_RDWR | O_CREAT | O_TRUNC, 0644);
    ftruncate(file, 4096);
    mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    fchmod(file, 0600);
    rename("d/caf\351", "d/b");
    link("d/b", "hard");
    symlink("d", "soft");
    statx(AT_FDCWD, "soft/b", 0, STATX_SIZE, &status);
    readdir(opendir("soft"));
    unlink("hard");
    memfd_create("memory", 0);
    nanosleep(&(struct timespec){0, 1}, NULL);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    bind(server, (struct sockaddr *)&address, length);
    listen(server, 1);
    getsockname(server, (struct sockaddr *)&address, &length);
    int client = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    connect(client, (struct sockaddr *)&address, length);
    accept(server, NULL, NULL);
    send(client, "x", 1, 0);
    struct sockaddr_un local = {.sun_family = AF_UNIX, .sun_path = "d/none"};
    connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&local, sizeof local);

    if (fork() == 0) {
        _exit(0);
    }
    wait(NULL);
    if (fork() == 0) {
        fchdir(directory);
        setenv("PATH", "/none/bin:/usr/bin", 1);
        execlp("absent", "absent", NULL);
        execlp("true", "true", "a b", NULL);
    }
    wait(NULL);
    return 0;
}
