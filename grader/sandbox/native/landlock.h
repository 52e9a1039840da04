// File rules through Landlock. The kernel's interface is spelt out, as older headers lack it.
#pragma once

#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE, RESTRICT_SELF };
enum : uint64_t {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    REMOVE_DIR = 1 << 4,
    REMOVE_FILE = 1 << 5,
    MAKE_DIR = 1 << 7,
    MAKE_FILE = 1 << 8,
    FIRST_VERSION = (1 << 13) - 1,
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
};

static uint64_t known_rights;

// Grants rights beneath an open path.
static bool grant(int ruleset, int path, uint64_t rights) {
    struct stat about;
    if (fstat(path, &about) < 0) return false;
    if (!S_ISDIR(about.st_mode)) rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t path;
    } rule = {rights & known_rights, path};
    return syscall(ADD_RULE, ruleset, 1, &rule, 0) == 0;
}

static uint64_t rights_to(const char* verb) {
    const uint64_t reading = EXECUTE | READ_FILE | READ_DIR;
    if (strcmp(verb, "list") == 0) return READ_DIR;
    if (strcmp(verb, "read") == 0) return reading;
    const uint64_t arranging = REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | REFER;
    return reading | arranging | WRITE_FILE | TRUNCATE;
}

static int make_ruleset(char** rules) {
    long version = syscall(CREATE_RULESET, nullptr, 0, 1);
    known_rights = FIRST_VERSION;
    if (version >= 2) known_rights |= REFER;
    if (version >= 3) known_rights |= TRUNCATE;
    int ruleset = syscall(CREATE_RULESET, &known_rights, sizeof known_rights, 0);
    for (; ruleset >= 0 && rules[0] && rules[1]; rules += 2) {
        int path = open(rules[1], O_PATH | O_CLOEXEC);
        if (path < 0) continue; // what cannot be reached stays forbidden
        if (!grant(ruleset, path, rights_to(rules[0]))) return -1;
        close(path);
    }
    return ruleset;
}

static bool enter_ruleset(int ruleset, bool sanitized) {
    // Sanitizers read their own memory map. The rule lasts only while the folder is held open.
    if (sanitized) grant(ruleset, open("/proc/self", O_PATH), READ_FILE | READ_DIR);
    return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
