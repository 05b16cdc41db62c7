#include "client/shell/suggest.h"

#define SEPARATORS " \t\n[](){}:,;=\""

/* An open bracket, and as much of its message as has been typed. */
struct bracket {
    const char *receiver; /* Its word; or for a nested message, the innermost receiver's. */
    bool nested;
    const char *keywords;
    bool wants_argument;
    struct bracket *outer;
};

static void note_value(struct bracket *bracket, const char *word, bool nested)
{
    if (bracket && !bracket->receiver) {
        bracket->receiver = word;
        bracket->nested = nested;
    } else if (bracket) {
        bracket->wants_argument = false;
    }
}

/* The innermost bracket that is open at `end`, or NULL. */
static struct bracket *find_bracket(const char *at, const char *end)
{
    struct bracket *open = NULL;
    for (size_t length; at < end; at += length ? length : 1) {
        length = strcspn(at, SEPARATORS);
        if (*at == '[') {
            struct bracket *inner = arena_array(1, sizeof *inner);
            *inner = (struct bracket){.keywords = "", .outer = open};
            open = inner;
        } else if (*at == ']' && open) {
            note_value(open->outer, open->receiver ? open->receiver : "", true);
            open = open->outer;
        } else if (*at == '"') {
            length = strcspn(at + 1, "\"") + 2;
            note_value(open, "", false);
        } else if (length && at[length] == ':' && open) {
            open->keywords = arena_printf("%s%.*s:", open->keywords, (int)length, at);
            open->wants_argument = true;
        } else if (length) {
            note_value(open, arena_copy(at, length), false);
        }
    }
    return open;
}

static void offer_variables(struct shell *shell, struct completion *completion)
{
    const char *name;
    json_t *value;
    json_object_foreach (shell->variables.values, name, value)
        complete_offer(completion, name);
}

/* A nested message is taken to return an instance of its receiver's class, as alloc and init do. */
static void offer_selectors(struct shell *shell, struct completion *completion,
                            const struct bracket *bracket)
{
    msgpack_object value;
    bool is_variable = variables_get(&shell->variables, bracket->receiver, &value);
    const char *receiver = is_variable ? value_field_string(&value, "$class") : bracket->receiver;
    bool instance = bracket->nested || (is_variable && objcd_handle(&value));
    complete_selectors(completion, receiver, instance, bracket->keywords);
}

static void offer_command_words(struct shell *shell, struct completion *completion,
                                const char *statement)
{
    char **words = arena_array(strlen(statement) + 1, sizeof *words), *rest;
    size_t count = 0;
    for (char *word = strtok_r(arena_printf("%s", statement), " ", &rest); word;
         word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    const char *space = strrchr(statement, ' ');
    completion->prefix = space ? space + 1 : statement;
    count -= *completion->prefix != '\0';
    complete_command_line(completion, words, count);
    if (count == 0 || (count == 1 && !strcmp(words[0], "inspect")))
        offer_variables(shell, completion);
}

struct completion suggest(struct shell *shell, const char *typed)
{
    const char *word = typed + strlen(typed), *semicolon = strrchr(typed, ';');
    while (word > typed && !strchr(SEPARATORS, word[-1]))
        word--;
    struct completion completion = complete_begin(shell->cli, word);
    const struct bracket *bracket = find_bracket(typed, word);
    const char *statement = semicolon ? semicolon + 1 : typed;
    statement += strspn(statement, " ");

    if (bracket && bracket->receiver && !bracket->wants_argument) {
        offer_selectors(shell, &completion, bracket);
    } else if (!bracket && *statement != '@' && !strchr(statement, '=')) {
        offer_command_words(shell, &completion, statement);
    } else {
        offer_variables(shell, &completion);
        complete_classes(&completion);
        complete_names(&completion, "@");
    }
    return completion;
}
