#import <objc/NSObject.h>

@interface Sample : NSObject
@end

@implementation Sample (Patch)

- (int)twice:(int)number
{
    return 2 * number;
}

@end
