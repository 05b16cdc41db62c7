/* Walks a method's or block's signature: types, each followed by an optional number. */
#include <objcrt/encoding.h>

enum { MAX_DIGITS = 18 }; /* As many as always fit in a long. */

static long read_number(const char *digits, size_t length)
{
    long value = 0;
    for (size_t i = 0; i < length; i++)
        value = value * 10 + (digits[i] - '0');
    return value;
}

static size_t count_digits(const char *text)
{
    size_t length = 0;
    while (length < MAX_DIGITS && text[length] >= '0' && text[length] <= '9')
        length++;
    return length;
}

/* An argument that is encoded as nothing leaves its offset joined to the one before: "i1620" is
 * an int at 16 and a vector at 20. Offsets rise and stay within the frame, which shows where to
 * cut. Returns how many of the `length` digits belong to the current argument. */
static size_t own_digits(const struct objcrt_signature *signature, const char *digits,
                         size_t length)
{
    bool follows_receiver = signature->visited == 3 && signature->offset == 0;
    if (follows_receiver && length > 2 && digits[0] == '8')
        return 1;
    if (read_number(digits, length) <= signature->frame_size)
        return length;
    for (size_t cut = length / 2; cut > 0; cut--) {
        long offset = read_number(digits, cut);
        if (offset >= signature->offset && offset <= signature->frame_size &&
            offset <= read_number(digits + cut, length - cut))
            return cut;
    }
    return length;
}

static void read_offset(struct objcrt_signature *signature)
{
    /* Older compilers signed their offsets, and such strings are still passed by hand. */
    if (*signature->cursor == '+' || *signature->cursor == '-')
        signature->cursor++;
    const char *digits = signature->cursor;
    size_t length = count_digits(digits);
    if (signature->visited == 1) {
        signature->frame_size = length ? read_number(digits, length) : -1;
    } else {
        length = own_digits(signature, digits, length);
        signature->offset = length ? read_number(digits, length) : -1;
    }
    signature->cursor += length;
}

struct objcrt_signature objcrt_signature_begin(const char *encoding)
{
    return (struct objcrt_signature){.cursor = encoding, .offset = -1, .frame_size = -1};
}

bool objcrt_signature_next(struct objcrt_signature *signature)
{
    const char *start = signature->cursor;
    if (!start || !*start || *start == '>')
        return false;
    /* Nothing but an offset can show that a type was encoded as nothing. */
    signature->malformed = !objcrt_type_parse(start, &signature->type) ||
                           (signature->type.end == start && !count_digits(start));
    if (signature->malformed)
        return false;
    signature->visited++;
    signature->cursor = signature->type.end;
    read_offset(signature);
    return true;
}

size_t objcrt_signature_argument_count(const char *encoding)
{
    struct objcrt_signature signature = objcrt_signature_begin(encoding);
    size_t count = 0;
    while (objcrt_signature_next(&signature))
        count = signature.visited - 1;
    return count;
}

bool objcrt_signature_argument(const char *encoding, size_t index, struct objcrt_type *type)
{
    struct objcrt_signature signature = objcrt_signature_begin(encoding);
    while (objcrt_signature_next(&signature)) {
        if (signature.visited > 1 && signature.visited - 2 == index) {
            *type = signature.type;
            return true;
        }
    }
    return false;
}

bool objcrt_signature_return(const char *encoding, struct objcrt_type *type)
{
    struct objcrt_signature signature = objcrt_signature_begin(encoding);
    if (!objcrt_signature_next(&signature))
        return false;
    *type = signature.type;
    return true;
}
