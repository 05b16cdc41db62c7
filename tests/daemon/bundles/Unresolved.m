#import <objc/NSObject.h>

int function_that_nothing_defines(void);

@interface Unresolved : NSObject
@end

@implementation Unresolved

- (int)call
{
    return function_that_nothing_defines();
}

@end
