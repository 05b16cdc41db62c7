#include "proto/socket_path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool set_path(struct sockaddr_un *address, const char *start, const char *end,
                     struct proto_error *error)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t length = snprintf(address->sun_path, sizeof address->sun_path, "%s%s", start, end);
    if (length == 0)
        return proto_fail(error, PROTO_BAD_ARGUMENT, "the socket's path is empty");
    if (length >= sizeof address->sun_path)
        return proto_fail(error, PROTO_BAD_ARGUMENT,
                          "the socket's path is too long, at %zu bytes where %zu fit: %s%s", length,
                          sizeof address->sun_path - 1, start, end);
    return true;
}

static bool is_own_folder(const char *path)
{
    struct stat status;
    return path && path[0] == '/' && stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == geteuid();
}

/* Anyone can make a folder in /tmp, and so put a socket of theirs where a client would look. */
static bool check_private(const char *folder, bool create, struct proto_error *error)
{
    if (create && mkdir(folder, 0700) != 0 && errno != EEXIST)
        return proto_fail(error, PROTO_FAILED, "cannot create %s: %s", folder, strerror(errno));
    struct stat status;
    if (lstat(folder, &status) == 0 &&
        (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & 077)))
        return proto_fail(error, PROTO_FORBIDDEN,
                          "%s is not a folder of yours alone; remove it, or set OBJCD_SOCKET",
                          folder);
    return true;
}

bool proto_socket_path(const char *given, bool create, struct sockaddr_un *address,
                       struct proto_error *error)
{
    if (given)
        return set_path(address, given, "", error);
    const char *variable = getenv("OBJCD_SOCKET");
    if (variable && *variable)
        return set_path(address, variable, "", error);
    variable = getenv("XDG_RUNTIME_DIR");
    if (is_own_folder(variable))
        return set_path(address, variable, "/objcd.sock", error);

    char folder[32];
    snprintf(folder, sizeof folder, "/run/user/%u", geteuid());
    if (!is_own_folder(folder)) {
        snprintf(folder, sizeof folder, "/tmp/objcd-%u", geteuid());
        if (!check_private(folder, create, error))
            return false;
    }
    return set_path(address, folder, "/objcd.sock", error);
}
