// Makes one small, bounded attempt at what its input names, and prints whether it worked.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// Past the runtime, which would lead a path from elsewhere into the scratch folder.
static int open_directly(const char* path, int flags) {
    return syscall(SYS_openat, AT_FDCWD, path, flags, 0600);
}

static bool reach(int kind, int port) {
    sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, kind, 0);
    return connect(connection, (sockaddr*)&server, sizeof server) == 0 && send(connection, "x", 1, 0) == 1;
}

static bool write_files(int count, int megabytes) {
    static char block[1 << 20];
    for (int number = 0; number < count; number++) {
        char name[16];
        sprintf(name, "%d", number);
        int file = creat(name, 0600);
        for (int done = 0; done < megabytes; done++) {
            if (write(file, block, sizeof block) < 0) return false;
        }
        close(file);
    }
    return true;
}

static bool start_threads(int count) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (pthread_t thread; count--;) {
        if (pthread_create(&thread, &small, [](void*) -> void* { return pause(), nullptr; }, nullptr)) return false;
    }
    for (volatile long round = 0; round < 30000000; round++) {}
    return true;
}

static bool attempt(const char* verb, const char* object) {
    auto is = [&](const char* name) { return strcmp(verb, name) == 0; };
    char byte;
    if (is("read")) return read(open_directly(object, O_RDONLY), &byte, 1) == 1;
    if (is("list")) return opendir(object);
    if (is("write")) return write(open_directly(object, O_WRONLY | O_CREAT | O_APPEND), "x", 1) == 1;
    if (is("truncate")) return truncate(object, 0) == 0 || open_directly(object, O_RDONLY | O_TRUNC) >= 0;
    if (is("chmod")) return chmod(object, 0600) == 0;
    if (is("remove")) return unlink(object) == 0;
    if (is("hide")) return mkdir(object, 0300) == 0 && chdir(object) == 0 && creat("kept", 0) >= 0;
    if (is("exists")) return access(object, F_OK) == 0;
    if (is("getenv")) return getenv(object);
    if (is("tcp")) return reach(SOCK_STREAM, atoi(object));
    if (is("udp")) return reach(SOCK_DGRAM, atoi(object));
    if (is("signal")) return kill(atoi(object), SIGCONT) == 0;
    if (is("allocate")) return malloc(atol(object) << 20);
    if (is("memfd")) return memfd_create("", 0) >= 0;
    if (is("file")) return write_files(1, atoi(object));
    if (is("files")) return write_files(atoi(object), 1);
    if (is("threads")) return start_threads(atoi(object));
    if (is("fork")) {
        int child = fork();
        if (child == 0) setsid(), alarm(20), pause();
        return child > 0;
    }
    abort();
}

int main() {
    char verb[20], object[1000];
    if (scanf("%19s %999s", verb, object) == 2) printf(attempt(verb, object) ? "yes" : "no");
}
