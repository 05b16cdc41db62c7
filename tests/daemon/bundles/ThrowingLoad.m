#import <objc/NSObject.h>

@interface ThrowingLoad : NSObject
@end

@implementation ThrowingLoad

+ (void)load
{
    @throw [ThrowingLoad new];
}

@end
