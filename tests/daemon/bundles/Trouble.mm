// Methods that throw or crash.
#import <Foundation/Foundation.h>
#include <csignal>
#include <stdexcept>

@interface Trouble : NSObject
@end

@implementation Trouble

+ (void)raise:(NSString *)reason
{
    @throw [NSException exceptionWithName:@"Overheated" reason:reason userInfo:nil];
}

+ (void)throwObject:(id)object
{
    @throw object;
}

+ (double)throwStandard:(double)unused
{
    throw std::out_of_range("past the end");
}

+ (void)throwInteger
{
    throw 42;
}

+ (BOOL)crash
{
    return std::raise(SIGSEGV) == 0;
}

+ (long)recurse:(long)depth
{
    volatile char frame[512] = {};
    return depth < 0 ? 0 : [self recurse:depth + 1] + frame[depth % sizeof frame];
}

@end

@interface Unready : NSObject
@end

@implementation Unready

+ (void)initialize
{
    [Trouble raise:@"in +initialize"];
}

@end
