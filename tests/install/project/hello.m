// Prints its greeting only if each flag that objcrt supplies was used, and the start object linked.
#import <Foundation/Foundation.h>
#include <stdio.h>
#include <unistd.h>

@interface Greeter : NSObject
@end

@implementation Greeter

- (void)dealloc
{
    NSString * (^greeting)(NSString *) = ^(NSString *name) {
        return [@"Hello, " stringByAppendingString:name];
    };
    puts(greeting(@"outside").UTF8String);
}

- (void)leave
{
    @throw [NSObject new];
}

@end

int main(int argc, char **argv)
{
    if (argc > 1)
        sleep(120); // For a test to look inside.
    @autoreleasepool {
        @try {
            Greeter *greeter = [Greeter new]; // Leaks without -fobjc-arc-exceptions.
            [greeter leave];
        } @catch (id thrown) {
            return 0;
        }
    }
    return 1;
}
