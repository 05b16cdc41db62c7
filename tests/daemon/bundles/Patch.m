// Replaces a method of Versioned with one of another type.
#import <objc/NSObject.h>

@interface Versioned : NSObject
@end

@implementation Versioned (Patch)

- (long)version
{
    return 1L << 40;
}

@end
