/* What lets a block be treated as an object. Compiled with -fno-objc-arc. */
#import "runtime/root/literals.h"

#include "runtime/lang/block.h"

#include <Block.h>
#include <objc/objc-abi.h>

@implementation NSBlock

- (id)copy
{
    return _Block_copy(self);
}

- (id)copyWithZone:(struct _NSZone *)zone
{
    return _Block_copy(self);
}

/* Retaining a block on the stack does not move it. */
- (instancetype)retain
{
    return block_is_on_heap((struct block *)self) ? (id)_Block_copy(self) : self;
}

- (oneway void)release
{
    _Block_release(self);
}

- (instancetype)autorelease
{
    return block_is_on_heap((struct block *)self) ? _objc_rootAutorelease(self) : self;
}

- (NSUInteger)retainCount
{
    struct block *block = (struct block *)self;
    return block_is_on_heap(block) ? block->references : 1;
}

- (BOOL)allowsWeakReference
{
    return [self retainCount] > 0;
}

- (BOOL)retainWeakReference
{
    return block_try_retain((struct block *)self);
}

@end
