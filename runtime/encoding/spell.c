/* Spells a type as C. A declaration wraps its name from both sides, as in `int (*rows)[4]`, so
 * each type writes one part before the name and one after. */
#include <objcrt/encoding.h>

#include <stdio.h>
#include <string.h>

struct output {
    char *buffer;
    size_t capacity, length;
    char last;
};

static const char *const scalar_names[128] = {
    ['v'] = "void",        ['B'] = "BOOL",
    ['c'] = "char",        ['C'] = "unsigned char",
    ['s'] = "short",       ['S'] = "unsigned short",
    ['i'] = "int",         ['I'] = "unsigned int",
    ['l'] = "int",         ['L'] = "unsigned int",
    ['q'] = "long",        ['Q'] = "unsigned long",
    ['t'] = "__int128",    ['T'] = "unsigned __int128",
    ['f'] = "float",       ['d'] = "double",
    ['D'] = "long double", ['*'] = "char *",
    [':'] = "SEL",         ['#'] = "Class",
    ['?'] = "void",        ['b'] = "unsigned int",
};

static void put_declaration(struct output *out, const struct objcrt_type *type, const char *name,
                            size_t name_length);

static void put_bytes(struct output *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++, out->length++) {
        out->last = text[i];
        if (out->length + 1 < out->capacity)
            out->buffer[out->length] = text[i];
    }
}

static void put(struct output *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

static void put_count(struct output *out, size_t count)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", count);
    put(out, digits);
}

static void separate(struct output *out)
{
    if (!strchr("*^( ", out->last))
        put(out, " ");
}

static void put_qualifiers(struct output *out, unsigned qualifiers)
{
    static const char *const words[] = {"const ",  "in ",    "inout ", "out ",
                                        "bycopy ", "byref ", "oneway "};
    for (size_t bit = sizeof words / sizeof *words; bit-- > 0;)
        if (qualifiers & 1u << bit)
            put(out, words[bit]);
}

static void put_object(struct output *out, const struct objcrt_type *type)
{
    bool has_class = type->name_length && type->name[0] != '<';
    put(out, has_class ? "" : "id");
    for (size_t i = 0; i < type->name_length; i++) {
        /* Protocols are encoded as <A><B> and declared as <A, B>. */
        if (strncmp(type->name + i, "><", 2) == 0) {
            put(out, ", ");
            i++;
        } else {
            put_bytes(out, type->name + i, 1);
        }
    }
    put(out, has_class ? " *" : "");
}

/* The tag says enough where there is one; a record without one is shown by its fields. */
static void put_record(struct output *out, const struct objcrt_type *type)
{
    put(out, type->kind == OBJCRT_TYPE_UNION ? "union " : "struct ");
    if (type->name_length && type->name[0] != '?') {
        put_bytes(out, type->name, type->name_length);
        return;
    }
    put(out, type->inner ? "{ " : "{ ... ");
    struct objcrt_fields fields = objcrt_fields_begin(type);
    while (objcrt_fields_next(&fields)) {
        put_declaration(out, &fields.type, fields.name, fields.name_length);
        put(out, "; ");
    }
    put(out, "}");
}

static void put_block_parameters(struct output *out, const struct objcrt_type *block)
{
    struct objcrt_signature signature = objcrt_signature_begin(block->inner);
    put(out, "(");
    while (objcrt_signature_next(&signature)) {
        if (signature.visited <= 2) /* The result, and the block itself. */
            continue;
        put(out, signature.visited > 3 ? ", " : "");
        put_declaration(out, &signature.type, NULL, 0);
    }
    put(out, signature.visited > 2 ? ")" : "void)");
}

static bool binds_tighter_than_pointer(const struct objcrt_type *type)
{
    return type->kind == OBJCRT_TYPE_ARRAY || type->kind == OBJCRT_TYPE_FUNCTION;
}

static void put_before_name(struct output *out, const struct objcrt_type *type)
{
    struct objcrt_type element = {0};
    objcrt_type_element(type, &element);
    put_qualifiers(out, type->qualifiers);
    switch (type->kind) {
    case OBJCRT_TYPE_UNKNOWN:
        put(out, "/* unknown */ void");
        break;
    case OBJCRT_TYPE_OBJECT:
        put_object(out, type);
        break;
    case OBJCRT_TYPE_BLOCK:
        if (!objcrt_signature_return(type->inner, &element)) {
            put(out, "id /* block */");
            break;
        }
        put_before_name(out, &element);
        separate(out);
        put(out, "(^");
        break;
    case OBJCRT_TYPE_POINTER:
        put_before_name(out, &element);
        separate(out);
        put(out, binds_tighter_than_pointer(&element) ? "(*" : "*");
        break;
    case OBJCRT_TYPE_ARRAY:
        put_before_name(out, &element);
        break;
    case OBJCRT_TYPE_STRUCT:
    case OBJCRT_TYPE_UNION:
        put_record(out, type);
        break;
    case OBJCRT_TYPE_COMPLEX:
    case OBJCRT_TYPE_ATOMIC:
        put(out, type->kind == OBJCRT_TYPE_ATOMIC ? "_Atomic(" : "_Complex ");
        put_declaration(out, &element, NULL, 0);
        put(out, type->kind == OBJCRT_TYPE_ATOMIC ? ")" : "");
        break;
    default:
        put(out, scalar_names[(unsigned char)type->code]);
    }
}

static void put_after_name(struct output *out, const struct objcrt_type *type)
{
    struct objcrt_type element;
    if (type->kind == OBJCRT_TYPE_FUNCTION) {
        put(out, "()");
    } else if (type->kind == OBJCRT_TYPE_BITFIELD) {
        put(out, " : ");
        put_count(out, type->count);
    } else if (type->kind == OBJCRT_TYPE_BLOCK && objcrt_signature_return(type->inner, &element)) {
        put(out, ")");
        put_block_parameters(out, type);
        put_after_name(out, &element);
    } else if (type->kind == OBJCRT_TYPE_POINTER && objcrt_type_element(type, &element)) {
        put(out, binds_tighter_than_pointer(&element) ? ")" : "");
        put_after_name(out, &element);
    } else if (type->kind == OBJCRT_TYPE_ARRAY && objcrt_type_element(type, &element)) {
        put(out, "[");
        put_count(out, type->count);
        put(out, "]");
        put_after_name(out, &element);
    }
}

static void put_declaration(struct output *out, const struct objcrt_type *type, const char *name,
                            size_t name_length)
{
    put_before_name(out, type);
    if (name_length) {
        separate(out);
        put_bytes(out, name, name_length);
    }
    put_after_name(out, type);
}

size_t objcrt_type_spell(const struct objcrt_type *type, const char *name, char *buffer,
                         size_t capacity)
{
    struct output out = {.buffer = buffer, .capacity = capacity};
    put_declaration(&out, type, name, name ? strlen(name) : 0);
    if (capacity)
        buffer[out.length < capacity ? out.length : capacity - 1] = '\0';
    return out.length;
}
