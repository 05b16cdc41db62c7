#include "runtime/base/options.h"

#include "runtime/base/report.h"

#include <stdlib.h>
#include <strings.h>

struct options options;

static bool is_one_of(const char *value, const char *const *words)
{
    while (*words && strcasecmp(value, *words) != 0)
        words++;
    return *words;
}

static bool is_on(const char *variable)
{
    const char *value = secure_getenv(variable);
    if (!value || is_one_of(value, (const char *[]){"", "0", "no", "false", "off", NULL}))
        return false;
    if (is_one_of(value, (const char *[]){"1", "yes", "true", "on", NULL}))
        return true;
    report("%s=%s is ignored: set it to 1 or 0", variable, value);
    return false;
}

void options_start(void)
{
    bool help_wanted = is_on("OBJC_HELP");
    if (help_wanted)
        report("debugging switches, each on when set to 1 or YES:");
#define X(field, variable, help)                                                                   \
    options.field = is_on(variable);                                                               \
    if (help_wanted)                                                                               \
        report("%s: %s", variable, help);
    OPTIONS(X)
#undef X
    options.zombies |= is_on("NSZombieEnabled"); /* The name that Mac users know. */
}
