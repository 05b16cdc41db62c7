/* Prints the root class's name or, given the bundle made from tally.m, that of its class. */
#include <dlfcn.h>
#include <objc/runtime.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc > 1 && !dlopen(argv[1], RTLD_NOW))
        return 1;
    puts(class_getName(objc_lookUpClass(argc > 1 ? "Tally" : "NSObject")));
}
