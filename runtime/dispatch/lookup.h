/* What happens when a probe misses: search the class chain, try the resolver, else forward.
 * The messengers branch to the first two. Each returns a cell, or a watch record that leads to one.
 */
#pragma once

#include "runtime/abi/class.h"

/* Sends +initialize first if it is due. `cls` is where the search starts. */
imp_cell *lookup_for_send(id receiver, SEL selector, Class cls);

/* Neither initializes the class nor counts as a miss. */
imp_cell *lookup_without_send(Class cls, SEL selector);

/* NULL if the class does not respond. */
IMP lookup_imp(Class cls, SEL selector);
