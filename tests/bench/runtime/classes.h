/* Classes and selectors made at run time, in bulk. */
#pragma once

#import "adapter.h"

long return_one(id self, SEL selector);

/* `count` selectors, chosen at random from `among` that are registered one after another. */
SEL *make_selectors(const char *stem, size_t count, size_t among);

/* An instance of a new subclass that implements the selectors, all with return_one(). */
id make_instance_of_new_class(Class superclass, const SEL *selectors, size_t count);
