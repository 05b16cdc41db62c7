/* Parses one type by recursive descent, laying it out on the way. */
#include <objcrt/encoding.h>

#include <stdint.h>
#include <string.h>

/* Beyond any real object, and small enough that a count of bits cannot overflow. */
#define MAX_SIZE ((size_t)1 << 56)

struct context {
    unsigned depth;
    bool among_named_fields; /* Then a quoted string may be the next field's name. */
};

/* `long` is 'q' on 64-bit targets: 'l' always means 32 bits. */
static const struct scalar {
    enum objcrt_type_kind kind;
    unsigned char size;
} scalars[128] = {
    ['v'] = {OBJCRT_TYPE_VOID, 0},     ['B'] = {OBJCRT_TYPE_BOOL, 1},
    ['c'] = {OBJCRT_TYPE_SIGNED, 1},   ['C'] = {OBJCRT_TYPE_UNSIGNED, 1},
    ['s'] = {OBJCRT_TYPE_SIGNED, 2},   ['S'] = {OBJCRT_TYPE_UNSIGNED, 2},
    ['i'] = {OBJCRT_TYPE_SIGNED, 4},   ['I'] = {OBJCRT_TYPE_UNSIGNED, 4},
    ['l'] = {OBJCRT_TYPE_SIGNED, 4},   ['L'] = {OBJCRT_TYPE_UNSIGNED, 4},
    ['q'] = {OBJCRT_TYPE_SIGNED, 8},   ['Q'] = {OBJCRT_TYPE_UNSIGNED, 8},
    ['t'] = {OBJCRT_TYPE_SIGNED, 16},  ['T'] = {OBJCRT_TYPE_UNSIGNED, 16},
    ['f'] = {OBJCRT_TYPE_FLOAT, 4},    ['d'] = {OBJCRT_TYPE_FLOAT, 8},
    ['D'] = {OBJCRT_TYPE_FLOAT, 16},   ['*'] = {OBJCRT_TYPE_CSTRING, 8},
    [':'] = {OBJCRT_TYPE_SELECTOR, 8}, ['#'] = {OBJCRT_TYPE_CLASS, 8},
    ['?'] = {OBJCRT_TYPE_FUNCTION, 0},
};

static bool parse(const char *text, struct context context, struct objcrt_type *type);

static size_t round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static void set_scalar(struct objcrt_type *type, enum objcrt_type_kind kind, size_t size)
{
    type->kind = kind;
    type->size = size;
    type->alignment = size ? size : 1;
    type->has_layout = kind != OBJCRT_TYPE_FUNCTION;
}

/* Each parse_ function continues at type->end and moves it past what it reads. */

static bool parse_count(struct objcrt_type *type)
{
    const char *digits = type->end;
    for (; *type->end >= '0' && *type->end <= '9'; type->end++) {
        type->count = type->count * 10 + (size_t)(*type->end - '0');
        if (type->count > MAX_SIZE)
            return false;
    }
    return type->end != digits;
}

static bool parse_element(struct objcrt_type *type, struct context context,
                          struct objcrt_type *element)
{
    type->inner = type->end;
    if (!parse(type->inner, context, element))
        return false;
    type->end = element->end;
    type->size = element->size;
    type->alignment = element->alignment;
    type->has_layout = element->has_layout;
    return true;
}

static bool parse_block(struct objcrt_type *type, struct context context)
{
    set_scalar(type, OBJCRT_TYPE_BLOCK, sizeof(void *));
    if (*++type->end != '<')
        return true;
    type->inner = ++type->end;
    context.among_named_fields = false;
    while (*type->end != '>') {
        struct objcrt_type part;
        if (!parse(type->end, context, &part) || part.end == part.start)
            return false;
        type->end = part.end;
    }
    type->end++;
    return true;
}

static bool parse_object(struct objcrt_type *type, struct context context)
{
    if (*type->end == '?')
        return parse_block(type, context);
    set_scalar(type, OBJCRT_TYPE_OBJECT, sizeof(void *));
    if (*type->end != '"')
        return true;
    const char *name = type->end + 1;
    const char *quote = strchr(name, '"');
    if (!quote)
        return false;
    /* In "a"@"b"i the second string names a field; in "a"@"B""c"i it names a class. */
    if (context.among_named_fields && quote[1] != '"' && quote[1] != '}' && quote[1] != ')')
        return true;
    type->name = name;
    type->name_length = (size_t)(quote - name);
    type->end = quote + 1;
    return true;
}

static bool parse_array(struct objcrt_type *type, struct context context)
{
    struct objcrt_type element;
    type->kind = OBJCRT_TYPE_ARRAY;
    context.among_named_fields = false;
    return parse_count(type) && parse_element(type, context, &element) &&
           !__builtin_mul_overflow(element.size, type->count, &type->size) &&
           type->size <= MAX_SIZE && *type->end++ == ']';
}

/* The declared type is not encoded, so take the usual one that is wide enough. */
static bool parse_bitfield(struct objcrt_type *type)
{
    if (!parse_count(type) || type->count > UINT16_MAX)
        return false;
    type->kind = OBJCRT_TYPE_BITFIELD;
    type->size = type->alignment = type->count <= 32 ? 4 : type->count <= 64 ? 8 : 16;
    return true;
}

static bool parse_wrapper(struct objcrt_type *type, struct context context)
{
    struct objcrt_type element;
    if (!parse_element(type, context, &element))
        return false;
    if (type->code == '^') {
        set_scalar(type, OBJCRT_TYPE_POINTER, sizeof(void *));
    } else if (type->code == 'j') {
        type->kind = OBJCRT_TYPE_COMPLEX;
        type->size *= 2;
    } else {
        type->kind = OBJCRT_TYPE_ATOMIC;
        /* clang pads what one instruction could swap to a power of two, and aligns it so. */
        if (element.size <= 16) {
            while (type->alignment < element.size)
                type->alignment *= 2;
            type->size = type->alignment;
        }
    }
    return type->size <= MAX_SIZE;
}

/* A C++ tag can hold any punctuation among its template arguments: Map<int, void (*)(), '='>. */
static bool parse_tag(struct objcrt_type *type, char closer)
{
    size_t angles = 0;
    const char *cursor = type->end;
    for (; angles || (*cursor != '=' && *cursor != closer); cursor++) {
        if (!*cursor)
            return false;
        if (cursor[0] == '\'' && cursor[1] && cursor[2] == '\'')
            cursor += 2;
        else if (cursor[0] == '-' && cursor[1] == '>')
            cursor++;
        else if (*cursor == '<')
            angles++;
        else if (*cursor == '>' && angles)
            angles--;
    }
    type->name = type->end;
    type->name_length = (size_t)(cursor - type->end);
    type->end = cursor;
    return true;
}

static void place_field(struct objcrt_fields *fields)
{
    const struct objcrt_type *type = &fields->type;
    size_t unit = type->alignment * 8;
    size_t bit = fields->is_union ? 0 : fields->next_bit;
    bool is_bitfield = type->kind == OBJCRT_TYPE_BITFIELD;
    bool shares_unit = is_bitfield && type->count && bit % unit + type->count <= unit;
    if (!shares_unit)
        bit = round_up(bit, unit);
    fields->offset = bit / 8;
    fields->next_bit = bit + (is_bitfield ? type->count : type->size * 8);
}

static bool read_field(struct objcrt_fields *fields, unsigned depth)
{
    const char *text = fields->cursor;
    fields->name = NULL;
    fields->name_length = 0;
    if (*text == '"') {
        const char *quote = strchr(text + 1, '"');
        if (!quote)
            return false;
        fields->name = text + 1;
        fields->name_length = (size_t)(quote - fields->name);
        text = quote + 1;
    }
    struct context context = {depth, .among_named_fields = fields->name != NULL};
    if (!parse(text, context, &fields->type) || fields->type.end == fields->cursor)
        return false;
    fields->cursor = fields->type.end;
    place_field(fields);
    return fields->next_bit / 8 <= MAX_SIZE;
}

static bool parse_record(struct objcrt_type *type, struct context context)
{
    char closer = type->code == '{' ? '}' : ')';
    type->kind = type->code == '{' ? OBJCRT_TYPE_STRUCT : OBJCRT_TYPE_UNION;
    if (!parse_tag(type, closer))
        return false;
    if (*type->end++ == closer)
        return true;

    type->inner = type->end;
    /* An empty struct takes one byte in C++ and none in C. */
    type->has_layout = *type->inner != closer;
    struct objcrt_fields fields = {.cursor = type->inner, .is_union = closer == ')'};
    for (; *fields.cursor != closer; type->count++) {
        if (!read_field(&fields, context.depth))
            return false;
        size_t extent = round_up(fields.next_bit, 8) / 8;
        if (extent > type->size)
            type->size = extent;
        if (fields.type.alignment > type->alignment)
            type->alignment = fields.type.alignment;
        type->has_layout &= fields.type.has_layout;
    }
    type->size = round_up(type->size, type->alignment);
    type->end = fields.cursor + 1;
    return true;
}

static void parse_qualifiers(struct objcrt_type *type)
{
    static const char codes[] = "rnNoORV"; /* In the order of enum objcrt_type_qualifier. */
    for (const char *code; *type->end && (code = strchr(codes, *type->end)); type->end++)
        type->qualifiers |= 1u << (code - codes);
}

static bool parse(const char *text, struct context context, struct objcrt_type *type)
{
    *type = (struct objcrt_type){.start = text, .end = text, .alignment = 1};
    if (++context.depth > OBJCRT_TYPE_MAX_DEPTH)
        return false;
    parse_qualifiers(type);
    /* Whatever can only follow a type shows that this one was encoded as nothing. */
    if (!*type->end || strchr("0123456789\"]})>,", *type->end))
        return true;

    unsigned char code = (unsigned char)(type->code = *type->end++);
    switch (code) {
    case ' ':
        return true;
    case '@':
        return parse_object(type, context);
    case '[':
        return parse_array(type, context);
    case 'b':
        return parse_bitfield(type);
    case '^':
    case 'j':
    case 'A':
        return parse_wrapper(type, context);
    case '{':
    case '(':
        return parse_record(type, context);
    default:
        if (code >= 128 || scalars[code].kind == OBJCRT_TYPE_UNKNOWN)
            return false;
        set_scalar(type, scalars[code].kind, scalars[code].size);
        return true;
    }
}

bool objcrt_type_parse(const char *encoding, struct objcrt_type *type)
{
    return encoding && parse(encoding, (struct context){0}, type);
}

bool objcrt_type_element(const struct objcrt_type *type, struct objcrt_type *element)
{
    if (!type->code || !strchr("^[jA", type->code))
        return false;
    /* A quote just past this type's end begins a field's name, as it did for the first parse. */
    struct context context = {.among_named_fields = type->end[-1] == '@'};
    return parse(type->inner, context, element);
}

struct objcrt_fields objcrt_fields_begin(const struct objcrt_type *type)
{
    bool is_union = type->kind == OBJCRT_TYPE_UNION;
    bool is_record = is_union || type->kind == OBJCRT_TYPE_STRUCT;
    return (struct objcrt_fields){.cursor = is_record ? type->inner : NULL, .is_union = is_union};
}

bool objcrt_fields_next(struct objcrt_fields *fields)
{
    return fields->cursor && read_field(fields, 0);
}
