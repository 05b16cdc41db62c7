/* Uses each kind of symbol and section that compiled code shares with the runtime or a library. */
#import "shapes.h"

#include <objc/message.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (puts("failed: " #__VA_ARGS__), exit(1)))

static int destroyed;

struct Member {
    int value = 7;
    ~Member()
    {
        destroyed++;
    }
};

@interface Shape (Corners)
- (int)corners;
@end

@interface Square : Shape
@end

@implementation Square {
    Member member;
}

- (int)area
{
    return [super area] + member.value;
}

- (struct bounds)bounds
{
    struct bounds bounds = [super bounds];
    bounds.bottom += member.value;
    return bounds;
}

@end

static void check_classes()
{
    Square *square = [[Square alloc] init];
    CHECK([square area] == 17 && [square bounds].bottom == 11);
    CHECK(square->sides == 4 && [square corners] == 4);
    CHECK([Square superclass] == objc_getClass("Shape"));
    CHECK(objc_getProtocol("Unreferenced") && objc_getClass("Unreferenced"));
    CHECK(library_protocol() == @protocol(Measured) && library_selector() == @selector(area));
    CHECK([square conformsToProtocol:@protocol(Measured)]);
#ifdef __x86_64__ /* For arm64, gold gives a function two addresses in a fixed-address program. */
    CHECK(class_getMethodImplementation([Square class], @selector(count)) == (IMP)_objc_msgForward);
#endif
}

static void check_memory()
{
    int destroyed_before = destroyed;
    __weak Square *weak;
    @autoreleasepool {
        Square *square = [Square new];
        weak = square;
        square.name = @"carré";
        CHECK([square.name length] == 5 && [@[ @1, square ] count] == 2);
        __block int calls = 0;
        CHECK([square apply:^(int sides) {
                  return sides + ++calls;
              }] == 5 &&
              calls == 1);
        CHECK([square apply:^(int sides) {
                  return -sides;
              }] == -4);
    }
    CHECK(!weak && destroyed == destroyed_before + 1);
}

static void check_exceptions()
{
    int handlers = 0;
    @try {
        @try {
            [[Square new] fail];
        } @catch (Shape *wrong) {
            CHECK(!wrong);
        } @catch (ShapeError *error) {
            handlers++;
            @throw;
        }
    } @catch (id any) {
        handlers++;
    }
    try {
        @synchronized([Shape class]) {
            throw 1;
        }
    } catch (int one) {
        handlers += one;
    }
    CHECK(handlers == 3);
}

__attribute__((constructor(101))) static void construct()
{
    puts("constructor");
}

int main()
{
    check_classes();
    check_memory();
    check_exceptions();
    puts("done");
}
