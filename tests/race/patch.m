/* A category that is loaded again and again. Each copy answers with an address of its own. */
#import "tests/race/numbered.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static const char this_copy = 'p';

const void *patch_author(void)
{
    return &this_copy;
}

@implementation Patched (Again)
- (const void *)author
{
    return &this_copy;
}
@end
