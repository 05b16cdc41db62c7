#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proto/socket_path.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct sockaddr_un address;
static struct proto_error error;

static const char *resolve(const char *given)
{
    assert_true(proto_socket_path(given, false, &address, &error));
    return address.sun_path;
}

static void the_flag_comes_before_the_variable_and_that_before_the_folder(void **state)
{
    (void)state;
    char folder[] = "/tmp/objcd-test-XXXXXX";
    setenv("XDG_RUNTIME_DIR", mkdtemp(folder), true);
    setenv("OBJCD_SOCKET", "variable", true);
    assert_string_equal(resolve("flag"), "flag");
    assert_string_equal(resolve(NULL), "variable");
    setenv("OBJCD_SOCKET", "", true);
    assert_memory_equal(resolve(NULL), folder, strlen(folder));
    assert_string_equal(address.sun_path + strlen(folder), "/objcd.sock");

    rmdir(folder);
    assert_null(strstr(resolve(NULL), folder));
}

static void a_path_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    char path[sizeof address.sun_path + 1] = {0};
    memset(path, 'x', sizeof address.sun_path);
    assert_string_equal(resolve(path + 1), path + 1);
    assert_false(proto_socket_path(path, false, &address, &error));
    assert_non_null(strstr(error.message, "too long"));
    assert_false(proto_socket_path("", false, &address, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flag_comes_before_the_variable_and_that_before_the_folder),
        cmocka_unit_test(a_path_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
