/* usage: client KEY
 *
 *     cc client.c $(pkg-config --cflags --libs objcd-client) -o client */
#include <objcd/client.h>
#include <stdio.h>

static objcd_status ask(objcd_client *objcd, const char *key, msgpack_object *answer)
{
    objcd_set_timeout(objcd, 30);
    objcd_status status = objcd_connect(objcd, 0);
    if (status == OBJCD_OK)
        status = objcd_call(objcd, NULL, "new", "s {ss s[fi] ss sb}", "RateLimiter", "init",
                            "initWithRate:burst:error:", "args", 0.01, 3, "name", "logins", "reuse",
                            true);
    if (status == OBJCD_OK)
        status = objcd_call(objcd, answer, "send", "ss[s]", "@logins", "allow:", key);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: client KEY\n", stderr);
        return 2;
    }
    objcd_client *objcd = objcd_client_new(NULL);
    if (!objcd)
        return 1;
    msgpack_object allowed;
    objcd_status status = ask(objcd, argv[1], &allowed);
    if (status == OBJCD_OK)
        puts(allowed.via.boolean ? "allowed" : "refused");
    else
        fprintf(stderr, "%s: %s\n", objcd_error_code(objcd), objcd_error_message(objcd));
    objcd_client_free(objcd);
    return status != OBJCD_OK;
}
