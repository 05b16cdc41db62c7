/* Zeroing weak references.
 *
 * Each stripe of LOCK_WEAK maps its objects to the variables that point to them. A variable that
 * points to an object is written only under that object's stripe. A dying object takes its stripe
 * to clear them before it is freed. So whoever holds the stripe, and still finds the object in the
 * variable, may touch the object; ISA_DYING then decides who won, the load or the last release. */
#pragma once

#include <objc/objc.h>

void weak_clear(id dying);
