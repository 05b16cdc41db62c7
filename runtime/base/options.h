/* Debugging switches, read once from the environment. */
#pragma once

#include "runtime/base/compiler.h"

#include <stdbool.h>

#define OPTIONS(X)                                                                                 \
    X(print_images, "OBJC_PRINT_IMAGES", "log each image as it is registered")                     \
    X(print_load, "OBJC_PRINT_LOAD_METHODS", "log each call of +load")                             \
    X(print_initialize, "OBJC_PRINT_INITIALIZE_METHODS", "log each call of +initialize")           \
    X(print_replaced, "OBJC_PRINT_REPLACED_METHODS", "log each method that is replaced")           \
    X(zombies, "OBJC_ZOMBIES", "never free objects; a message to a dead one names its class")

struct options {
#define X(field, variable, help) bool field;
    OPTIONS(X)
#undef X
};

INTERNAL struct options options;

void options_start(void);
